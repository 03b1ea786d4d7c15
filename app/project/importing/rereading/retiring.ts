// What becomes of the ledger lines and documents that no record gives any more.

import { correctLabel, handOverWork, hasOwnWork } from '../../../store/importing/corrections.ts';
import { addLabelConflict, readKeptPlace, readLabelsOf } from '../../../store/importing/imported-labels.ts';
import type { AddOutcome } from '../../../store/importing/add-document.ts';
import { retireLinks } from '../../../store/importing/links.ts';
import { foldDocuments } from '../../../store/importing/shifted-copies.ts';
import { shortenResults } from '../../../store/importing/shortened-results.ts';
import { addNotice } from '../../../store/importing/ledger.ts';
import * as removal from '../../../store/importing/source-removal.ts';
import * as sources from '../../../store/importing/sources.ts';
import type { LedgerLine } from '../../../store/importing/sources.ts';
import { enclosing } from './earlier-reading.ts';
import { createPatentFinder } from './joined-rows.ts';
import { isRenewed, type RereadingState } from './state.ts';

const LABELLED = 'The file no longer gives this record, which was kept for your label, tags or note.';
const UNCORRECTED =
  'It can no longer be read to its end. Documents from an earlier reading stay as they were, and may be wrong.';

/** Deals with the lines that no record claimed. Returns the documents that lost one. */
export function retireLines(state: RereadingState, results: AddOutcome[]): number[] {
  const { project } = state;
  const now = new Map(
    state.waiting.map(({ reading, origin }, at) => [`${reading.source.id} ${origin.position}`, results[at]]),
  );
  const orphans: number[] = [];
  const patentOf = createPatentFinder(project);
  for (const reading of state.readings.values()) {
    const { source, isUnchanged, file } = reading;
    const [gone, staying]: LedgerLine[][] = [[], []];
    for (const line of reading.unclaimed) {
      const { document, position, outcome } = line;
      const resultAt = (place: string): AddOutcome | undefined =>
        isUnchanged && line.source === source.id ? now.get(`${source.id} ${place}`) : undefined;
      const result = resultAt(position);
      const heir =
        (result ?? resultAt(enclosing(position)))?.document ??
        (document === null || !file?.format.startsWith('PatentsView') ? undefined : patentOf(document));
      const isGone = result !== undefined || (isRenewed(state, reading) && !reading.failedAt.has(position));
      if (document === null) {
        if (result ?? (file && !isUnchanged)) gone.push(line);
      } else if (state.successors.has(document)) gone.push(line);
      else if (!isGone) staying.push(line);
      else if (
        outcome === 'kept' &&
        heir &&
        heir !== document &&
        sources.countCopies(project, document) === 1
      ) {
        state.successors.set(document, heir);
        gone.push(line);
      } else if (!result && hasOwnWork(project, document) && sources.countCopies(project, document) === 1) {
        sources.explainLine(project, line, { reason: LABELLED });
        staying.push(line);
      } else gone.push(line);
    }
    if (reading.hasFailed && staying.length > 0) addNotice(project, source.id, UNCORRECTED);
    sources.deleteLines(project, gone);
    for (const { document } of gone) if (document !== null) orphans.push(document);
    if (isUnchanged || !file) continue;
    const version = sources.addEarlierVersion(project, source);
    const own = staying.filter((line) => line.source === source.id);
    sources.placeLines(
      project,
      own.map((line) => [line, version, { ...line, source: source.path }]),
    );
    if (!isRenewed(state, reading)) retireLinks(project, [source.id], version);
  }
  return orphans;
}

export function dropOrphans(state: RereadingState, orphans: number[]): void {
  const { project } = state;
  const finalOf = (document: number, seen: number[]): number => {
    const next = state.successors.get(document);
    return next === undefined || seen.includes(next) ? document : finalOf(next, [...seen, next]);
  };
  const successors = new Map<number, number>();
  for (const document of state.successors.keys()) {
    const heir = finalOf(document, [document]);
    if (heir !== document && !successors.has(heir)) successors.set(document, heir);
  }
  const unheld = removal.findUnheld(project, orphans).filter((document) => !successors.has(document));
  mergeDocuments(state, successors);
  dropDocuments(state, unheld);
  removal.promoteCopies(project, [...orphans, ...successors.values()]);
}

/** Each key's document goes, and the value's takes over the analyst's work on it. */
export function mergeDocuments(state: RereadingState, successors: Map<number, number>): void {
  const { project } = state;
  for (const [document, heir] of successors) {
    const label = handOverWork(project, document, heir);
    const { imported } = readLabelsOf(project, document);
    const { imported: other, own = null } = readLabelsOf(project, heir);
    if (imported !== null && other === null) correctLabel(project, heir, imported);
    const place = readKeptPlace(project, heir);
    if (label !== undefined && place)
      addLabelConflict(project, { ...place, document: heir, label, other: own, outcome: 'analyst' });
  }
  leaveResults(
    state,
    [...successors.keys()].filter((document) => document <= state.lastEarlier),
  );
  foldDocuments(project, successors);
}

export function dropDocuments(state: RereadingState, documents: number[]): void {
  if (documents.length === 0) return;
  leaveResults(state, documents);
  removal.dropDocuments(state.project, documents);
}

function leaveResults(state: RereadingState, documents: number[]): void {
  if (documents.length === 0) return;
  const { runs, models } = shortenResults(state.project, documents);
  state.losses.documents += documents.length;
  state.losses.runs += runs;
  state.losses.models += models;
}
