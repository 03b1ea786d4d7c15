import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { Mark } from './marks.ts';
import type { MethodMap } from './method.ts';
import type { Party } from './records.ts';

/** What decides whether one message contains another. */
export interface ThreadMessage {
  id: number;
  title: string;
  text: string;
  sender?: Pick<Party, 'name' | 'address'>;
  messageId?: string;
  /** The Message-ID that it replies to. */
  answers?: string;
  marks: Mark[];
  /** With the members of archives. `file` is null where only the name is known. */
  files: { name: string; file: number | null }[];
}

export interface NearCopy {
  document: number;
  /** From 0 to 1. */
  resemblance: number;
}

export interface DifferencePart {
  change: 'same' | 'removed' | 'added';
  text: string;
  words: number;
}

export interface Difference {
  title: DifferencePart[];
  /** With a patent's claims. */
  text: DifferencePart[];
  /** The names of those that only the first has, only the second has, and that cannot be compared. */
  attachments: Record<'removed' | 'added' | 'unknown', string[]>;
}

export const overlapMethods = {
  /** The later messages that wholly contain it, the latest first, less those set aside. */
  'overlap.containers': { params: z.object({ id: rowId }), result: z.custom<number[]>() },
  /** How many documents the filter's `skipContained` leaves out. */
  'overlap.skipped': { params: z.object({ filter }), result: z.number() },
  /** The others of its group that pass the filter, the most alike first. */
  'overlap.nearCopies': { params: z.object({ id: rowId, filter }), result: z.custom<NearCopy[]>() },
  /** The groups of near copies among the filter's documents, the largest first, each oldest first. */
  'overlap.groups': { params: z.object({ filter }), result: z.custom<number[][]>() },
  'overlap.difference': { params: z.object({ from: rowId, to: rowId }), result: z.custom<Difference>() },
} satisfies MethodMap;
