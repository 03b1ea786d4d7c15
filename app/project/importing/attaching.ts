// Series and tables of labels, which name documents by id and so wait for the end of an import.

import { createIdResolver } from '../../corpus/links.ts';
import type { DocumentRecord, Entry, Origin } from '../../protocol/records.ts';
import { readKeys } from '../../store/documents/documents.ts';
import { addDocument, addSeries, type AddOutcome, REMOVED } from '../../store/importing/add-document.ts';
import { readFormerKeys } from '../../store/importing/corrections.ts';
import { readCopyKeys } from '../../store/importing/shifted-copies.ts';
import { keepPoints } from '../../store/importing/sources.ts';
import type { Project } from '../../store/project.ts';
import { applyLabelTables, type GivenLabel } from './labels.ts';

export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

export interface Ledger {
  sourceId(path: string): number;
  enter(origin: Origin, outcome: AddOutcome): void;
  notice(source: string, message: string): void;
}

export function attachSeries(project: Project, entries: EntryOf<'series'>[], ledger: Ledger): void {
  if (entries.length === 0) return;
  const find = createDocumentFinder(project);
  for (const { origin, series } of entries) {
    const document = find(series.id) ?? addDocument(project, placeholderFor(series.id)).document;
    ledger.enter(origin, document === null ? REMOVED : addSeries(project, document, series));
    keepPoints(project, ledger.sourceId(origin.source), origin.position, series);
  }
}

export function attachLabels(project: Project, tables: EntryOf<'labels'>[], ledger: Ledger): void {
  if (tables.length === 0) return;
  const find = createDocumentFinder(project);
  const given: GivenLabel[] = [];
  for (const [source, entries] of Map.groupBy(tables, (entry) => entry.source)) {
    const strays: string[] = [];
    for (const { id, label, position } of entries.flatMap(({ labels }) => labels)) {
      const document = find(id);
      if (document === undefined) strays.push(id);
      else given.push({ source: ledger.sourceId(source), position, document, label });
    }
    if (strays.length > 0)
      ledger.notice(
        source,
        `Labels for ids that are not in the project were not used: ${strays.length}, the first for “${strays[0]}”.`,
      );
  }
  applyLabelTables(project, given);
}

function createDocumentFinder(project: Project): (key: string) => number | undefined {
  const documents = [...readKeys(project), ...readCopyKeys(project)];
  const resolve = createIdResolver(documents.map(({ key }) => key));
  const former = new Map(readFormerKeys(project).map(({ key, id }) => [key, id]));
  return (key) => documents.at(resolve(key) ?? Infinity)?.id ?? former.get(key);
}

/** A series that belongs to no document is a node of its own. */
function placeholderFor(id: string): DocumentRecord {
  return {
    kind: 'series',
    id,
    fingerprints: [`series ${id}`],
    title: id,
    text: '',
    date: null,
    parties: [],
    cites: [],
    fields: {},
  };
}
