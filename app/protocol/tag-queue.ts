import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

export const DEFAULT_TARGET_RECALL = 0.8;
/** Each has a digit in the window. */
export const MOST_QUEUE_TAGS = 9;
/** Of yeses, and of noes. With fewer, no held-out part could tell two models apart. */
export const FEWEST_FOR_NETWORK = 20;

export const RANKER_TITLES = { linear: 'The linear ranker', 'linked-rnn': 'LinkedRNN' };
export type RankerName = keyof typeof RANKER_TITLES;

/** How well each ranked decisions that neither had learnt from, as the area under the ROC curve. */
export interface HeldOutScores {
  decisions: number;
  linear: number;
  network: number;
}

/** What a training learnt one tag from, and what it chose. */
export interface TagTraining {
  tag: string;
  yes: number;
  no: number;
  /** Reviewed for something else, and not given the tag. */
  passedOver: number;
  orderedBy: RankerName;
  /** Null where there were too few decisions to try LinkedRNN. */
  heldOut: HeldOutScores | null;
}

export interface TagQueue {
  /** The best first. */
  documents: Int32Array;
  /** All that wait for a decision and pass the filter. */
  waiting: number;
  tags: (Pick<TagTraining, 'tag' | 'heldOut'> & {
    /** Null while there is neither an example nor a search to learn from. */
    orderedBy: RankerName | null;
    /** The decisions have changed enough for LinkedRNN to be tried again. */
    isTrainingDue: boolean;
  })[];
}

export interface RecallEstimate {
  /** The size of the random sample, and its yeses. */
  sampled: number;
  hits: number;
  /** Recall's 95% interval, which holds at all looks together. */
  low: number;
  high: number;
  /** The same interval, as documents that should have the tag and have not been found. */
  fewestMissed: number;
  mostMissed: number;
  reached: boolean;
  /** About how many more draws would show the target reached if none were a yes. Null where it is, or no sample would do. */
  drawsNeeded: number | null;
}

export interface TagProgress {
  tag: string;
  found: number;
  decided: number;
  undecided: number;
  target: number;
  /** The gain curve. */
  curve: { decided: number; found: number }[];
  /** Null until there is a random sample, or nothing is left to decide. */
  recall: RecallEstimate | null;
}

const tags = z.array(z.string()).min(1).max(MOST_QUEUE_TAGS);
/** Recall is of the whole analysis, whatever the filter; only contained messages may be left out. */
const population = { skipContained: z.boolean().default(false) };
const limit = z.int().positive().default(100);

const queueRequest = z.object({ tags, query: z.string().optional(), filter: filter.default({}), limit });
export type QueueRequest = z.output<typeof queueRequest>;

const drawRequest = z.object({ tags, limit, ...population });
export type DrawRequest = z.output<typeof drawRequest>;

const progressRequest = z.object({
  tags,
  target: z.number().positive().max(1).default(DEFAULT_TARGET_RECALL),
  ...population,
});
export type ProgressRequest = z.output<typeof progressRequest>;

const decisionRequest = z.object({
  documents: z.array(rowId).min(1),
  yes: z.array(z.string()).default([]),
  no: z.array(z.string()).default([]),
  /** They are the next of the random sample for these tags. */
  sample: z.boolean().default(false),
  ...population,
});
export type DecisionRequest = z.output<typeof decisionRequest>;

export const tagQueueMethods = {
  /** If not, `queue.next` is slow until `prepareQueue` has run. */
  'queue.isPrepared': { params: z.object({}), result: z.custom<boolean>() },
  'queue.next': { params: queueRequest, result: z.custom<TagQueue>() },
  /** The next of the random sample. They stay the same until they are decided, so that none can be passed over. */
  'queue.draw': { params: drawRequest, result: z.custom<Int32Array>() },
  'queue.progress': { params: progressRequest, result: z.custom<TagProgress[]>() },
  /** The tags that the document got a no for. */
  'queue.noes': { params: z.object({ document: rowId }), result: z.custom<string[]>() },
  /** A yes gives the tag, and a no takes it away. */
  'edit.decide': { params: decisionRequest, result: z.custom<{ yes: string[]; no: string[] }>() },
} satisfies MethodMap;

export const tagQueueJobs = {
  prepareQueue: { params: z.object({}), result: z.void() },
} satisfies MethodMap;
