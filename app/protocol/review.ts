import { z } from 'zod';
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
  reviewed: number;
  accuracy: Proportion;
  labels: { label: string; recall: Proportion; precision: Proportion }[];
}

export const reviewMethods = {
  'review.validation': { params: z.object({}), result: z.custom<Validation | null>() },
} satisfies MethodMap;
