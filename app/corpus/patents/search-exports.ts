/** The tables that Lens and Google Patents give for a search. */
import type { ImportRequest } from '../../protocol/importing.ts';
import { publicationFingerprint } from '../../query/publications.ts';
import type { DocumentRecord, Entry } from '../../protocol/records.ts';
import type { Reader } from '../sources/source.ts';
import { columnKey } from '../tables/columns.ts';
import { partiesNamed } from '../tables/document-row.ts';
import { readDocuments } from '../tables/documents.ts';
import { delimitedTable } from '../tables/open.ts';
import type { Table } from '../tables/table.ts';
import { headText } from '../tables/text.ts';
import { withGapNotices } from './record.ts';

interface SearchExport {
  format: string;
  /** A column that only this export has. */
  mark: RegExp;
  complete(document: DocumentRecord): void;
}

/** Lens gives a family no id, but lists its members in every one of them. */
export function lensFamily(memberIds: string[]): string | undefined {
  return memberIds.filter(Boolean).sort()[0];
}

function completeLens({ patent, fields }: DocumentRecord): void {
  const members = Object.entries(fields).find(([name]) => columnKey(name) === 'simplefamilymembers')?.[1];
  if (patent && members) patent.family = lensFamily(members.split(';;'));
  delete fields['#'];
}

/** Google writes given names first, so every comma ends a name. */
function completeGoogle(document: DocumentRecord): void {
  document.parties = document.parties.flatMap((party) =>
    party.role === 'inventor' ? partiesNamed('inventor', party.name.split(/, (?![JS]r\b|I+\b)/)) : [party],
  );
}

const EXPORTS: SearchExport[] = [
  {
    format: 'Lens CSV',
    mark: /jurisdiction.*lens id|lens id.*jurisdiction|jurisdiction.*simple family size/i,
    complete: completeLens,
  },
  { format: 'Google Patents CSV', mark: /inventor\/author/i, complete: completeGoogle },
];

async function* readExport(table: Table, kind: SearchExport, request: ImportRequest): AsyncGenerator<Entry> {
  for await (const entry of readDocuments(table, request)) {
    if (entry.type === 'document') {
      entry.document.fingerprints.push(publicationFingerprint(entry.document.id));
      kind.complete(entry.document);
    }
    yield entry;
  }
}

export function createSearchExportReaders(request: ImportRequest): Reader[] {
  return EXPORTS.map((kind) => ({
    recognise(source) {
      if (!kind.mark.test(headText(source, request.encoding).slice(0, 4096))) return undefined;
      const columns = delimitedTable(source, request)?.columns ?? [];
      return kind.mark.test(columns.join().slice(0, 4096)) ? kind.format : undefined;
    },
    async *read(source) {
      const table = delimitedTable(source, request);
      if (table) yield* withGapNotices(readExport(table, kind, request), source, request);
    },
  }));
}
