// What becomes of a record that reads differently.

import type { DocumentRecord } from '../../../protocol/records.ts';
import { isKeyedByDigest } from '../../../store/importing/copies.ts';
import {
  anyRemovedDocument,
  assignFingerprints,
  correctDocument,
  correctLabel,
  onlyCompletes,
  readStored,
} from '../../../store/importing/corrections.ts';
import { readLabelsOf } from '../../../store/importing/imported-labels.ts';
import {
  addDocument,
  findDocument,
  type AddOutcome,
  REMOVED,
} from '../../../store/importing/add-document.ts';
import { addCitations } from '../../../store/importing/links.ts';
import { foldDocuments, forgetFingerprints } from '../../../store/importing/shifted-copies.ts';
import * as removal from '../../../store/importing/source-removal.ts';
import * as sources from '../../../store/importing/sources.ts';
import type { LedgerLine } from '../../../store/importing/sources.ts';
import { handOverLabel } from '../labels.ts';
import { supplemented } from './matching.ts';
import { claimLine, type RereadingState, type Waiting } from './state.ts';

const CHANGED = 'Changed since the file was first read; the earlier text and values were kept.';

export function settleRecord(
  state: RereadingState,
  waiting: Waiting,
  released: Set<number>,
): AddOutcome & { line?: LedgerLine } {
  const { project } = state;
  const { reading, origin, record, line } = waiting;
  const source = reading.source.id;
  const target = line?.document ?? undefined;
  let holder = findDocument(project, record);
  const isLive = holder !== undefined && readStored(project, holder) !== undefined;
  const isNewcomer = isLive && (holder ?? 0) > state.lastEarlier && !state.corrected.has(holder ?? 0);
  if (waiting.isRemoved && !(isLive && !isNewcomer && isKeyedByDigest(record)))
    return keepOut(state, record, holder, isNewcomer && isKeyedByDigest(record));
  // The id of a removed row is free again once that row is known by another.
  if (!isLive && line && reading.isRemapped && reading.isUnchanged && reading.hadRemovals) {
    if (holder !== undefined) forgetFingerprints(project, record);
    holder = undefined;
  } else {
    const refusal = holder !== undefined && !isLive ? REMOVED : state.accounts.screen(record, origin);
    if (refusal) return refusal;
  }

  if (target !== undefined && holder !== undefined && isNewcomer && isKeyedByDigest(record)) {
    handOverLabel(project, holder, target);
    foldDocuments(project, new Map([[holder, target]]));
    state.accounts.revise(holder, 'duplicates');
    holder = target;
  }
  holder ??= target;
  if (target !== undefined && holder !== undefined && holder !== target) state.successors.set(target, holder);
  const own =
    holder === target ? line : holder === undefined ? undefined : reading.lineOf(holder, origin.position);
  const mayCorrect =
    own === line || (own && !state.taken.has(own) && reading.isUnchanged && !reading.isJoinedInPart);
  if (holder !== undefined && own?.outcome === 'kept' && mayCorrect) {
    claimLine(state, reading, own, origin);
    correct(state, waiting, holder, released.has(holder));
    return { outcome: 'duplicate', reason: '', document: holder, line: own };
  }
  const result = addDocument(project, record, source);
  if (own && result.document === holder && (own.outcome !== 'kept' || reading.isJoinedInPart)) {
    claimLine(state, reading, own, origin);
    if (own.outcome !== 'kept') sources.explainLine(project, own, result);
    return { ...result, line: own };
  }
  return own && !reading.isUnchanged && result.outcome === 'duplicate'
    ? { ...result, reason: CHANGED, differs: true }
    : result;
}

function keepOut(
  state: RereadingState,
  record: DocumentRecord,
  holder: number | undefined,
  cameBack: boolean,
): AddOutcome {
  const { project } = state;
  if (holder !== undefined && !cameBack) return REMOVED;
  if (holder !== undefined) {
    removal.dropDocuments(project, [holder], REMOVED);
    state.accounts.revise(holder, 'excluded');
  }
  const removed = anyRemovedDocument(project);
  if (removed !== undefined) assignFingerprints(project, record, removed);
  return REMOVED;
}

function correct(
  state: RereadingState,
  { reading, record }: Waiting,
  document: number,
  hasNewId: boolean,
): void {
  const { project } = state;
  const isShared = !hasNewId && sources.countCopies(project, document) > 1;
  const stored = readStored(project, document);
  // One export of patents has no abstracts, and another supplied them.
  const saysLess =
    isShared && !record.text && !record.patent?.claims && !isKeyedByDigest(record) && stored?.text;
  if (!saysLess) {
    const whole = isShared ? supplemented(state, document, record) : record;
    if (onlyCompletes(project, document, whole)) state.completed.add(document);
    if (correctDocument(project, document, whole)) state.corrected.add(document);
  }
  addCitations(project, reading.source.id, document, record);
  const isMissing = readLabelsOf(project, document).imported === null;
  if (reading.hasOtherLabels || (record.label && (isMissing || state.plan.replace)))
    correctLabel(project, document, record.label ?? null);
}
