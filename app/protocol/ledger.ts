import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { MarkCount } from './marks.ts';
import type { MethodMap } from './method.ts';
import type { Problem, Setting } from './errors.ts';
import type { NewDocuments } from './clusters.ts';

export const outcome = z.enum(['kept', 'duplicate', 'excluded', 'failed']);
export type Outcome = z.infer<typeof outcome>;

/** found = kept + duplicates + excluded + failed */
export interface Tally {
  found: number;
  kept: number;
  duplicates: number;
  excluded: number;
  failed: number;
}

export interface SkippedFile {
  path: string;
  reason: string;
  /** In the result of an import. The ledger keeps the reason alone. */
  settings?: Setting[];
}

export interface Notice extends Problem {
  source: string;
}

/** Of an imported label and another: the analyst's stood, an earlier imported one stood, or this one replaced it. */
export type LabelOutcome = 'analyst' | 'earlier' | 'replaced';

/** A record of an import whose label was not the one that its document had. */
export interface LabelConflict {
  source: string;
  position: string;
  document: number;
  key: string;
  title: string;
  /** The record's. */
  label: string;
  /** The document's. Null where the analyst had taken it away. */
  other: string | null;
  outcome: LabelOutcome;
  /** What the document has now. */
  current: string | null;
}

export interface LinkTally {
  /** Between two documents of the project. */
  links: number;
  /** With an end that is not in the project. */
  outsideLinks: number;
}

/** The rows of the table of attachments, by outcome. total = the five outcomes + passedOver */
export interface AttachmentTally {
  total: number;
  read: number;
  needsOcr: number;
  encrypted: number;
  unsupported: number;
  failed: number;
  /** Logos and tracking pixels. */
  passedOver: number;
  /** Neither read nor passed over. */
  notRead: number;
  /** Of those that failed, the ones whose bytes the project lacks. */
  nameOnly: number;
  /** Of the total, loose files and what is inside them. */
  loose: number;
}

/** The tally is of this import alone; the links, marks and attachments are those of the whole project after it. */
export interface ImportResult extends Tally, LinkTally {
  /** Earlier documents that now read differently. Their records count as duplicates. */
  corrected: number;
  /** What became of the new documents in the whole project's current run. Null where it has none. */
  placement: NewDocuments | null;
  skippedFiles: SkippedFile[];
  notices: Notice[];
  labelConflicts: LabelConflict[];
  marks: MarkCount[];
  attachments: AttachmentTally;
}

/** A file or folder as it was named at import. */
export interface InputTally extends Tally {
  input: string;
  files: number;
  skippedFiles: number;
  formats: string[];
  labelConflicts: number;
}

/** It names no file, so it can stand in any export. */
export const UNFINISHED_NOTICE = 'An import was stopped before its end, so documents may be missing.';

export interface LedgerSummary extends Tally, LinkTally {
  inputs: InputTally[];
  marks: MarkCount[];
  attachments: AttachmentTally;
  notices: Notice[];
  /** How many documents have one. */
  documentsWithLabelConflicts: number;
  /** An import was stopped before its end; no later one has read its files whole. */
  unfinished: boolean;
}

export interface LedgerRow {
  source: string;
  position: string;
  outcome: Outcome;
  reason: string;
  /** The document that it became, or that it repeats. */
  document: number | null;
  key: string | null;
  custodian: string;
  folder: string;
  /** How many the line stands for; nearly always one. */
  records: number;
}

export interface SourceRow extends Tally {
  path: string;
  format: string;
  bytes: number | null;
  sha256: string | null;
  /** Where it is an earlier version of an edited file, that file's number. */
  versionOf: number | null;
}

const page = { input: z.string().optional(), offset: rowId.default(0), limit: rowId.default(200) };

export const ledgerMethods = {
  'ledger.summary': { params: z.object({}), result: z.custom<LedgerSummary>() },
  'ledger.attachments': { params: z.object({ filter }), result: z.custom<AttachmentTally>() },
  'ledger.sources': { params: z.object(page), result: z.custom<SourceRow[]>() },
  'ledger.records': {
    params: z.object({ ...page, outcome: outcome.optional(), source: z.string().optional() }),
    result: z.custom<LedgerRow[]>(),
  },
  'ledger.labelConflicts': {
    params: z.object({ ...page, document: rowId.optional() }),
    result: z.custom<LabelConflict[]>(),
  },
  'ledger.skipped': { params: z.object(page), result: z.custom<SkippedFile[]>() },
} satisfies MethodMap;
