import { z } from 'zod';
import { filter, order, rowId, rowIds } from './filter.ts';
import type { MethodMap } from './method.ts';

/** `hits` out of `trials`, with its 95% Wilson interval. With no trials that is 0 to 1. */
export interface Proportion {
  hits: number;
  trials: number;
  low: number;
  high: number;
}

/** A random sample that checks the predictions of `model` as they were when it was drawn. */
export interface Validation {
  model: number;
  size: number;
  /** The judgements that the figures count: none until the sample is finished, since figures give predictions away. */
  reviewed: number;
  /** False for a sample from format 1, whose labels may have been given with the predictions in sight. */
  blind: boolean;
  accuracy: Proportion;
  labels: { label: string; recall: Proportion; precision: Proportion }[];
}

export interface SampleView {
  /** In the order in which they were drawn. */
  documents: number[];
  /** Those that have not been judged. */
  waiting: number[];
  finished: boolean;
  /** What the figures count. */
  cases: { document: number; label: string; predicted: string }[];
}

/** The digit that gives a label in Review. */
export interface LabelKey {
  key: number;
  label: string;
}

export const reviewMethods = {
  /** Null takes the label away. */
  'edit.label': {
    params: z.object({ documents: rowIds, label: z.string().trim().min(1).nullable() }),
    result: z.void(),
  },
  /** Draws a new validation sample from the unlabelled documents. */
  'edit.drawSample': {
    params: z.object({ size: z.int().positive(), seed: rowId.optional() }),
    result: z.void(),
  },
  /** As `documents.find`, with near-empty documents last. */
  'review.find': { params: z.object({ filter, order }), result: z.custom<Int32Array>() },
  /** A label that is listed here once keeps its key. */
  'review.keys': { params: z.object({}), result: z.custom<LabelKey[]>() },
  'review.freeKey': { params: z.object({ key: z.int() }), result: z.void() },
  /** How many documents a new sample could be drawn from. */
  'review.drawable': { params: z.object({}), result: z.custom<number>() },
  'review.sample': { params: z.object({}), result: z.custom<SampleView | null>() },
  /** Cannot be undone. */
  'review.finishSample': { params: z.object({}), result: z.void() },
  'review.validation': { params: z.object({}), result: z.custom<Validation | null>() },
} satisfies MethodMap;
