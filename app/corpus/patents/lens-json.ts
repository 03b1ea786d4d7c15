import type { ImportRequest } from '../../protocol/importing.ts';
import { classSymbol } from '../../protocol/patent-class.ts';
import type { PatentFacts } from '../../protocol/patent-facts.ts';
import { earliest, filingNumber, plainDay } from '../../query/patent-facts.ts';
import { publicationId } from '../../query/publications.ts';
import type { DocumentRecord, Entry } from '../../protocol/records.ts';
import type { Reader, Source } from '../sources/source.ts';
import { parseDate } from '../tables/dates.ts';
import { BROKEN_JSON, jsonRecords, looksLikeJson } from '../tables/json.ts';
import { headText } from '../tables/text.ts';
import { PatentFilter } from './filter.ts';
import { patentRecord, withGapNotices } from './record.ts';
import { lensFamily } from './search-exports.ts';

/** Everything at a dotted path, through any lists on the way. */
function all(value: unknown, path: string): unknown[] {
  const step = (items: unknown[], key: string): unknown[] =>
    items.flatMap((item) => (item as Record<string, unknown> | null)?.[key] ?? []);
  return path.split('.').reduce(step, [value]);
}

function texts(value: unknown, path: string): string[] {
  return all(value, path).flatMap((item) =>
    typeof item === 'string' || typeof item === 'number' ? [String(item).trim()] : [],
  );
}

function text(value: unknown, path: string): string {
  return texts(value, path)[0] ?? '';
}

/** Of a text in several languages, the English one, so that a corpus shares its words. */
function preferEnglish(value: unknown, path: string): unknown {
  const versions = all(value, path);
  return versions.find((version) => text(version, 'lang') === 'en') ?? versions[0];
}

function numberOf(publication: unknown): string {
  const number = text(publication, 'doc_number');
  return number && publicationId(text(publication, 'jurisdiction'), number, text(publication, 'kind'));
}

function classesOf(record: unknown): string[] {
  return ['cpc', 'ipcr'].flatMap((scheme) => {
    const classes = all(record, `biblio.classifications_${scheme}.classifications`);
    const first = classes.filter((item) => text(item, 'classification_symbol_position') === 'F');
    return [...first, ...classes].map((item) => classSymbol(text(item, 'symbol')));
  });
}

function filingOf(application: unknown): string {
  return filingNumber(`${text(application, 'jurisdiction')}${text(application, 'doc_number')}`);
}

function factsOf(record: unknown): PatentFacts {
  const [biblio] = all(record, 'biblio');
  const count = (path: string): number | undefined =>
    all(record, path).find((value) => typeof value === 'number');
  const priorities = all(biblio, 'priority_claims.claims');
  const days = (path: string): number | undefined => earliest(texts(biblio, path).map(plainDay));
  // A whole record has `cited_by`, and leaves out a count that is zero. One with chosen fields may have neither.
  const none = all(biblio, 'cited_by').length > 0 ? 0 : undefined;
  const listed = (path: string): number | undefined => all(record, path).length || undefined;
  return {
    ...(text(record, 'jurisdiction') && { jurisdiction: text(record, 'jurisdiction') }),
    ...(text(record, 'kind') && { kind: text(record, 'kind') }),
    priorityDate: days('priority_claims.earliest_claim.date') ?? days('priority_claims.claims.date'),
    filingDate: days('application_reference.date'),
    familySize: count('families.simple_family.size') ?? listed('families.simple_family.members'),
    citesCount:
      count('biblio.references_cited.patent_count') ??
      listed('biblio.references_cited.citations.patcit') ??
      none,
    citedByCount: count('biblio.cited_by.patent_count') ?? listed('biblio.cited_by.patents') ?? none,
    priorityNumbers: [...new Set(priorities.map(filingOf))].filter(Boolean),
    applicationNumber: filingOf(all(biblio, 'application_reference')[0]) || undefined,
  };
}

function lensPatent(record: unknown): DocumentRecord {
  const reference = all(record, 'biblio.publication_reference')[0];
  const claims = all(preferEnglish(record, 'claims'), 'claims').map((claim) =>
    texts(claim, 'claim_text').join(' '),
  );
  return patentRecord({
    id: numberOf(record) || numberOf(reference) || text(record, 'lens_id'),
    title: text(preferEnglish(record, 'biblio.invention_title'), 'text'),
    abstract: text(preferEnglish(record, 'abstract'), 'text'),
    claims: claims.join('\n'),
    description: text(preferEnglish(record, 'description'), 'text'),
    facts: factsOf(record),
    date: parseDate(text(record, 'date_published') || text(reference, 'date')),
    classes: classesOf(record),
    family: lensFamily(texts(record, 'families.simple_family.members.lens_id')),
    inventors: texts(record, 'biblio.parties.inventors.extracted_name.value'),
    applicants: texts(record, 'biblio.parties.applicants.extracted_name.value'),
    cites: all(record, 'biblio.references_cited.citations.patcit.document_id').map(numberOf).filter(Boolean),
    fields: {
      'Lens ID': text(record, 'lens_id'),
      'Application Date': text(record, 'biblio.application_reference.date'),
      'Earliest Priority Date': text(record, 'biblio.priority_claims.earliest_claim.date'),
      'Document Type': text(record, 'publication_type'),
      'Legal Status': text(record, 'legal_status.patent_status'),
    },
  });
}

async function* readLens(source: Source, request: ImportRequest): AsyncGenerator<Entry> {
  const filter = new PatentFilter(request);
  for await (const records of jsonRecords(source)) {
    for (const { position, value } of records) {
      const origin = { source: source.path, position };
      const patent = value && lensPatent(value);
      if (patent?.id) yield filter.entryFor(origin, patent);
      else
        yield {
          type: 'failed',
          origin,
          reason: value ? 'The record has no publication number.' : BROKEN_JSON,
        };
    }
  }
}

export function createLensJsonReader(request: ImportRequest): Reader {
  return {
    recognise(source) {
      const head = headText(source);
      const isLens =
        looksLikeJson(head) && head.includes('"lens_id"') && /"(?:doc_number|biblio)"/.test(head);
      return isLens ? 'Lens JSON' : undefined;
    },
    read: (source) => withGapNotices(readLens(source, request), source, request),
  };
}
