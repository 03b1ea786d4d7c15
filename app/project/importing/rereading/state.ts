// What the steps of reading again share.

import type { ImportRequest } from '../../../protocol/importing.ts';
import type { DocumentRecord, Origin } from '../../../protocol/records.ts';
import type { Losses } from '../../../protocol/sources.ts';
import { lastDocument } from '../../../store/analyses/analyses.ts';
import type { AddOutcome } from '../../../store/importing/add-document.ts';
import type { Project } from '../../../store/project.ts';
import type * as sources from '../../../store/importing/sources.ts';
import type { LedgerLine } from '../../../store/importing/sources.ts';
import type { EarlierReading } from './earlier-reading.ts';

export interface RereadingPlan {
  request: ImportRequest;
  /** The imports before this one, the latest first. */
  imports: ImportRequest[];
  /** An edited file's records take the place of the earlier ones. */
  replace: boolean;
}

export interface Waiting {
  reading: EarlierReading;
  origin: Origin;
  record: DocumentRecord;
  /** The line of the document that it corrects. */
  line?: LedgerLine;
  isRemoved?: boolean;
}

/** What the recorder does for every record. */
export interface Accounts {
  /** Why the record stays out, where it is a removed one under another guise. */
  screen(record: DocumentRecord, origin: Origin): AddOutcome | undefined;
  /** Counts it, and enters it in the ledger unless it has a `line`. */
  enter(origin: Origin, record: DocumentRecord, result: AddOutcome, line?: LedgerLine): void;
  /** A document that was counted as kept has turned out to be an earlier one. */
  revise(document: number, outcome: 'duplicates' | 'excluded'): void;
}

export interface RereadingState {
  project: Project;
  plan: RereadingPlan;
  accounts: Accounts;
  /** The last document from before this import. */
  lastEarlier: number;
  readings: Map<number, EarlierReading>;
  waiting: Waiting[];
  /** Documents whose own record is waiting, so that their copies wait too. */
  doubtful: Set<number | null>;
  places: Parameters<typeof sources.placeLines>[1];
  /** Lines that a waiting record is to claim. */
  taken: Set<LedgerLine>;
  successors: Map<number, number>;
  /** Files that are now named through another folder, which would give their mail other custodians. */
  regrouped: Set<EarlierReading>;
  corrected: Set<number>;
  /** Those that read as before, and only gained details. */
  completed: Set<number>;
  losses: Losses;
}

export function createState(project: Project, plan: RereadingPlan, accounts: Accounts): RereadingState {
  return {
    project,
    plan,
    accounts,
    lastEarlier: lastDocument(project),
    readings: new Map(),
    waiting: [],
    doubtful: new Set(),
    places: [],
    taken: new Set(),
    successors: new Map(),
    regrouped: new Set(),
    corrected: new Set(),
    completed: new Set(),
    losses: { documents: 0, labels: 0, tags: 0, notes: 0, findings: 0, runs: 0, models: 0 },
  };
}

/** The present reading takes the place of all of the earlier one. */
export function isRenewed(state: RereadingState, { isUnchanged, isPartial }: EarlierReading): boolean {
  return !isPartial && (isUnchanged || state.plan.replace);
}

export function claimLine(
  state: RereadingState,
  reading: EarlierReading,
  line: LedgerLine,
  origin: Origin,
): void {
  reading.unclaimed.delete(line);
  const { position } = origin;
  const { custodian = '', folder = '' } = state.regrouped.has(reading) ? line : origin;
  const { id } = reading.source;
  if (
    line.source !== id ||
    line.position !== position ||
    line.custodian !== custodian ||
    line.folder !== folder
  )
    state.places.push([line, id, { ...origin, custodian, folder }]);
}
