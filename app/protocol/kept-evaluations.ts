// The window keeps its evaluations in the project. The command line's are only printed.

import { z } from 'zod';
import {
  type BackTest,
  backTestRequest,
  type ClusteringEvaluation,
  evaluateClusteringRequest,
  evaluateReviewRequest,
  type ReviewEvaluation,
  type TruthSource,
} from './evaluation.ts';
import type { MethodMap } from './method.ts';
import { evaluatePredictionRequest, type PredictionEvaluation } from './prediction.ts';

/** What an evaluation depends on, each as a value that changes when it does. */
const revisions = z.object({
  documents: z.string(),
  words: z.string(),
  people: z.string(),
  labels: z.string(),
});
export type Revisions = z.infer<typeof revisions>;

const evaluation = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('clustering'),
    request: evaluateClusteringRequest,
    result: z.custom<ClusteringEvaluation>(),
  }),
  z.object({ kind: z.literal('suggestions'), request: backTestRequest, result: z.custom<BackTest>() }),
  z.object({
    kind: z.literal('review'),
    request: evaluateReviewRequest,
    // The ids of documents are not kept, since removal would not reach them.
    result: z.custom<Omit<ReviewEvaluation, 'order'>>(),
  }),
  z.object({
    kind: z.enum(['models', 'variants', 'layers']),
    request: evaluatePredictionRequest,
    result: z.custom<PredictionEvaluation>(),
  }),
]);
export type EvaluationInput = z.input<typeof evaluation>;

/** `revisions` are from before it began. */
export type EvaluationRecord = z.output<typeof evaluation> & { at: string; revisions: Revisions };

/** With anything that has `changed` since, it is out of date. */
export type KeptEvaluation = EvaluationRecord & { changed: (keyof Revisions)[] };

/** What the project has for an evaluation to go by. */
export interface Prerequisites {
  words: boolean;
  truths: TruthSource[];
  /** The commonest first. */
  labels: string[];
}

export const keptEvaluationMethods = {
  /** Null while the corpus is being prepared. */
  'evaluations.prerequisites': { params: z.object({}), result: z.custom<Prerequisites | null>() },
  'evaluations.revisions': { params: z.object({}), result: revisions },
  'evaluations.keep': { params: z.object({ evaluation, revisions }), result: z.void() },
  'evaluations.list': { params: z.object({}), result: z.custom<KeptEvaluation[]>() },
} satisfies MethodMap;

export const keptEvaluationJobs = {
  exportEvaluation: { params: z.object({ kind: z.string(), out: z.string().min(1) }), result: z.void() },
} satisfies MethodMap;
