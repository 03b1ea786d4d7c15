/** The exports of literature and patent databases, each known by its columns, whatever format it was saved in. */
import type { ImportRequest } from '../../protocol/importing.ts';
import { parsePublication, publicationFingerprint } from '../../query/publications.ts';
import type { DocumentRecord } from '../../protocol/records.ts';
import { plainDoi } from '../links.ts';
import { columnKey, DOCUMENT_COLUMNS, mapColumns } from './columns.ts';
import { dateReadings } from './dates.ts';
import { authorsIn, type DocumentMapping } from './document-row.ts';
import { isMissing } from './numbers.ts';
import { agreedValue } from './readings.ts';
import { citedDois, issueDate } from './web-of-science.ts';

/** The first of these columns, as `columnKey` spells them, that has a value in the row. */
export type NamedCell = (...keys: string[]) => string;

export interface Provider {
  /** An export has all the columns of one of these sets. */
  marks: string[][];
  /** These replace the usual names of a role's column. */
  names: Partial<typeof DOCUMENT_COLUMNS>;
  /** The columns of the database's own number for a record, which tells records apart even where their ids fail to. */
  accession?: string[];
  /** Where the only separator of names is this one, so that "Food and Drug Administration" stays whole. */
  betweenAuthors?: RegExp;
  holdsPatents?: boolean;
  /** Adds what no single column gives. */
  complete?(document: DocumentRecord, cell: NamedCell, request: ImportRequest): void;
}

function completePaper(document: DocumentRecord, cell: NamedCell): void {
  document.otherIds = [...(document.otherIds ?? []), plainDoi(cell('doi', 'di')) ?? []].flat();
  document.date ??= agreedValue(dateReadings(cell('publicationyear', 'py'))) ?? null;
  if (isMissing(document.text)) document.text = '';
}

const WEB_OF_SCIENCE: Provider = {
  marks: [
    ['pt', 'ti'],
    ['ti', 'ut'],
    ['au', 'ti', 'so'],
    ['articletitle', 'ut'],
    ['articletitle', 'sourcetitle', 'publicationtype'],
  ],
  names: {
    // Among the tags, ID holds keywords.
    id: ['doi', 'ut', 'di'],
    title: ['ti', 'articletitle'],
    text: ['ab', 'abstract'],
    authors: ['af', 'authorfullnames', 'au', 'authors'],
    date: ['py', 'publicationyear'],
  },
  accession: ['ut'],
  betweenAuthors: /;/,
  complete(document, cell, request) {
    completePaper(document, cell);
    if (!request.dateColumn)
      document.date =
        issueDate(cell('py', 'publicationyear'), cell('pd', 'publicationdate')) ??
        agreedValue(dateReadings(cell('ea', 'earlyaccessdate'))) ??
        null;
    if (!request.citesColumn) document.cites = citedDois(cell('cr', 'citedreferences'));
    if (!request.authorsColumn && document.parties.length === 0)
      document.parties = authorsIn(cell('au', 'authors', 'ca', 'groupauthors', 'ba', 'bookauthors'), /;/);
  },
};

const SCOPUS: Provider = {
  marks: [
    ['title', 'eid', 'sourcetitle'],
    ['title', 'authorsid'],
  ],
  // References are written out as in a bibliography, and only their DOIs name a document.
  names: { cites: [] },
  accession: ['eid'],
  complete(document, cell, request) {
    completePaper(document, cell);
    if (!request.citesColumn) document.cites = citedDois(cell('references'));
  },
};

const OPENALEX: Provider = {
  marks: [
    ['authorshipsauthordisplayname'],
    ['authorshipsrawauthorname'],
    ['id', 'referencedworks'],
    ['id', 'displayname', 'publicationyear'],
    ['id', 'displayname', 'publicationdate'],
  ],
  names: {
    title: ['title', 'displayname'],
    authors: ['authorshipsauthordisplayname', 'authorshipsrawauthorname', ...DOCUMENT_COLUMNS.authors],
    cites: ['referencedworks', ...DOCUMENT_COLUMNS.cites],
  },
  betweenAuthors: /[|;]/,
  complete: completePaper,
};

const LENS_SCHOLARLY: Provider = {
  marks: [
    ['lensid', 'authors'],
    ['lensid', 'doi'],
    ['lensid', 'pmid'],
  ],
  names: { id: [...DOCUMENT_COLUMNS.id, 'lensid'] },
  accession: ['lensid'],
  betweenAuthors: /;/,
  complete: completePaper,
};

const ESPACENET_CITATIONS = [
  'patentscitedinthesearchreport',
  'patentscitedduringexamination',
  'otherpatentcitations',
  'patentsusedinopposition',
  'patentscitedbytheapplicant',
  'internationalsearchcitation',
  'supplementaryinternationalsearchcitation',
];

/** `US2014990012 (A1); US9990012 (B2)` as `US2014990012A1` and `US9990012B2`. */
function publicationsIn(cell: string): string[] {
  const found = cell.matchAll(/\b([A-Z]{2,4}\d[\dA-Z]+)(?:\s*\(([A-Z]\d?)\))?/g);
  return [...found].map(([, number, kind = '']) => number + kind);
}

const CLASSIC_ESPACENET: Provider = {
  marks: ['internationalclassification', 'cooperativepatentclassification', ...ESPACENET_CITATIONS].map(
    (key) => ['publicationnumber', key],
  ),
  names: {
    cpc: ['cooperativepatentclassification', ...DOCUMENT_COLUMNS.cpc],
    ipc: ['internationalclassification', ...DOCUMENT_COLUMNS.ipc],
  },
  holdsPatents: true,
  complete(document, cell, request) {
    const [first, ...later] = publicationsIn(cell('publicationnumber'));
    if (first && cell('publicationnumber').startsWith(document.id)) {
      if (later.length > 0) document.fields['Also published as'] = later.join('; ');
      document.id = first;
      const { office, kind } = parsePublication(first) ?? {};
      if (document.patent && office)
        Object.assign(document.patent, { jurisdiction: office, kind: kind || undefined });
      document.fingerprints.push(`id:${first}`, publicationFingerprint(first));
    }
    document.otherIds = first ? [first, ...later] : [];
    if (!request.citesColumn)
      document.cites = [...new Set(ESPACENET_CITATIONS.flatMap((key) => publicationsIn(cell(key))))];
  },
};

const PATENTSVIEW_APPLICATIONS: Provider = {
  marks: [
    ['pgpubid', 'applicationtitle'],
    ['pgpubid', 'applicationabstract'],
  ],
  names: {
    id: ['pgpubid'],
    title: ['applicationtitle'],
    text: ['applicationabstract'],
    date: ['publisheddate'],
  },
  holdsPatents: true,
};

const PROVIDERS = [
  WEB_OF_SCIENCE,
  SCOPUS,
  OPENALEX,
  LENS_SCHOLARLY,
  CLASSIC_ESPACENET,
  PATENTSVIEW_APPLICATIONS,
];

export function providerOf(columns: string[]): Provider | undefined {
  const keys = new Set(columns.map(columnKey));
  return PROVIDERS.find(({ marks }) => marks.some((mark) => mark.every((key) => keys.has(key))));
}

export function mapDocumentColumns(columns: string[], request: ImportRequest): DocumentMapping {
  return mapColumns(columns, { ...DOCUMENT_COLUMNS, ...providerOf(columns)?.names }, request);
}

export function namedCells(columns: string[]): (cells: string[]) => NamedCell {
  const indexes = new Map(columns.map((name, index) => [columnKey(name), index]));
  return (cells) =>
    (...keys) =>
      keys.map((key) => cells[indexes.get(key) ?? -1] ?? '').find((cell) => !isMissing(cell)) ?? '';
}
