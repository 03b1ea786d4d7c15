import { z } from 'zod';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** A decision is a no to a tag. */
export const WORK_KINDS = ['tag', 'note', 'label', 'finding', 'search', 'decision'] as const;
export type WorkKind = (typeof WORK_KINDS)[number];

/** How a work file begins, read as Latin-1. An editor may have added a byte order mark or spaces. */
export const WORK_SIGNATURE = /^(?:\xef\xbb\xbf)?\s*\{\s*"skeinWork"\s*:/;

/** Who and when, in ISO 8601. Null where it was not recorded, as on work from format 1. */
export interface Stamp {
  by: string | null;
  at: string | null;
}

export interface DocumentStamp extends Stamp {
  kind: 'tag' | 'note' | 'label';
  /** The tag or the label. Null for a note, and for a label that was taken away. */
  name: string | null;
}

export interface ConflictSide extends Stamp {
  /** Null where it was taken away. */
  value: string | null;
}

export interface WorkConflict {
  conflict: string;
  kind: WorkKind;
  /** Null for a search. */
  document: { row: number; id: string; title: string } | null;
  mine: ConflictSide;
  theirs: ConflictSide;
}

export interface UnplacedWork extends Stamp {
  kind: WorkKind;
  /** The document's id, or the name of a search. */
  id: string;
  reason: 'missing' | 'removed' | 'different' | 'passage' | 'names' | 'sample';
}

export interface WorkMerge {
  /** Who exported the files. */
  from: string[];
  added: Record<WorkKind, number>;
  changed: Record<WorkKind, number>;
  removed: Record<WorkKind, number>;
  /** What the project had already, or has a later version of. */
  unchanged: number;
  /** All that now wait to be settled. */
  conflicts: WorkConflict[];
  unplaced: UnplacedWork[];
  /** Whether it left a step for undo. */
  undoable: boolean;
}

export const KEEP = ['mine', 'theirs', 'both'] as const;

/** With no `conflicts`, all of them, or all of `kind`. */
const settleRequest = z.object({
  keep: z.enum(KEEP),
  conflicts: z.array(z.string()).optional(),
  kind: z.enum(WORK_KINDS).optional(),
});
export type SettleRequest = z.output<typeof settleRequest>;

export const workMethods = {
  'work.stamps': { params: z.object({ document: rowId }), result: z.custom<DocumentStamp[]>() },
  'work.countConflicts': { params: z.object({}), result: z.custom<number>() },
  'work.conflicts': { params: z.object({}), result: z.custom<WorkConflict[]>() },
  'edit.settle': { params: settleRequest, result: z.custom<{ settled: number }>() },
} satisfies MethodMap;

const files = z.object({ inputs: z.array(z.string().min(1)) });

export const workJobs = {
  /** Sets the name if one is given; an empty one brings back the account's. It needs no project. */
  reviewer: {
    params: z.object({ name: z.string().trim().max(100).optional() }),
    result: z.custom<{ reviewer: string }>(),
  },
  /** Whether the inputs are work files. It refuses a mix of those and sources. */
  recogniseWork: { params: files, result: z.custom<boolean>() },
  importWork: { params: files, result: z.custom<WorkMerge>() },
} satisfies MethodMap;
export type WorkJobs = typeof workJobs;
