// Which earlier document a record belongs to, and whether it still reads the same.

import type { DocumentRecord } from '../../../protocol/records.ts';
import { isKeyedByDigest } from '../../../store/importing/copies.ts';
import { hasContent, readStored, withSupplements } from '../../../store/importing/corrections.ts';
import { documentWithKey, keyOfDocument } from '../../../store/documents/documents.ts';
import { readLabelsOf } from '../../../store/importing/imported-labels.ts';
import { findDocument } from '../../../store/importing/add-document.ts';
import { addNotice } from '../../../store/importing/ledger.ts';
import * as sources from '../../../store/importing/sources.ts';
import type { LedgerLine } from '../../../store/importing/sources.ts';
import type { RereadingState } from './state.ts';

const MAY_RETURN =
  'Both the file and its columns have changed, so documents that you removed could not all be recognised. Check that none is back.';

export function readsAsBefore(
  state: RereadingState,
  { document, outcome }: LedgerLine,
  record: DocumentRecord,
): boolean {
  if (document === null || (outcome !== 'kept' && state.doubtful.has(document))) return false;
  const isMail = isKeyedByDigest(record);
  const named = documentWithKey(state.project, record.id, { former: false });
  // A row without an id is known by its content.
  const hasOwnId = record.fingerprints.length === 1 || record.patent !== undefined;
  if (isMail ? outcome === 'kept' && named === undefined : hasOwnId && named !== document) return false;
  if (outcome !== 'kept') return isMail || readStored(state.project, document)?.text === record.text;
  if (state.plan.replace && record.label && readLabelsOf(state.project, document).imported !== record.label)
    return false;
  return (
    hasContent(state.project, document, record) ||
    hasContent(state.project, document, supplemented(state, document, record))
  );
}

export function supplemented(
  state: RereadingState,
  document: number,
  record: DocumentRecord,
): DocumentRecord {
  return sources.countCopies(state.project, document) > 1
    ? withSupplements(state.project, document, record)
    : record;
}

/** Gives each waiting record the line of the document that was made from it, where there is one. */
export function findLines(state: RereadingState): void {
  const { project } = state;
  const { taken } = state;
  const isFree = (line?: LedgerLine): boolean => line?.outcome === 'kept' && !taken.has(line);
  const contentOf = (given?: { title: string; text: string }): string =>
    given?.text ? given.text : `\n${given?.title}`;
  for (const [reading, records] of Map.groupBy(state.waiting, (waiting) => waiting.reading)) {
    if (reading.isJoinedInPart) continue;
    const { isUnchanged, isRemapped } = reading;
    // Where both the file and its ids have changed, only its text tells a row.
    const byContent = Map.groupBy(
      !isUnchanged && isRemapped ? [...reading.unclaimed].filter(isFree) : [],
      ({ document }) => contentOf(readStored(project, document ?? 0)),
    );
    for (const waiting of records) {
      const { origin, record } = waiting;
      const holder = findDocument(project, record);
      const own = reading.keptLineOf(holder);
      const found = isUnchanged ? reading.at(origin.position) : (byContent.get(contentOf(record)) ?? []);
      const isReplaced = own && state.plan.replace && (!isUnchanged || own.source !== reading.source.id);
      const candidates = isReplaced && !found.some(isFree) ? [own] : found;
      const line = candidates.find((each) => each === own && isFree(each)) ?? candidates.find(isFree);
      waiting.isRemoved = isUnchanged && reading.wasRemoved(origin.position);
      if (line && !waiting.isRemoved) taken.add((waiting.line = line));
    }
    if (byContent.size > 0 && [...reading.unclaimed].some(({ document }) => document === null))
      addNotice(project, reading.source.id, MAY_RETURN);
  }
}

/** The rows whose ids change, or are wanted by such a row. */
export function findRekeyed(state: RereadingState): number[] {
  const rows = state.waiting.flatMap(({ line, record }) =>
    line?.document && !isKeyedByDigest(record)
      ? { document: line.document, key: keyOfDocument(state.project, line.document), id: record.id }
      : [],
  );
  const wanted = new Set(rows.filter(({ key, id }) => key !== id).map(({ id }) => id));
  return rows.filter(({ id }) => wanted.has(id)).map(({ document }) => document);
}
