import { z } from 'zod';
import { clusterRequest } from './clusters.ts';
import type { MethodMap } from './method.ts';
import type { Comparison, SuggestionMethod } from './suggestion.ts';

const truthSource = z.enum(['labels', 'classes']);
export type TruthSource = z.infer<typeof truthSource>;

export const evaluateClusteringRequest = z.object({
  k: z.int().min(1).optional().meta({
    label: 'Number of clusters',
    help: 'Left out, as many clusters as there are known classes, or else as the run being shown has.',
  }),
  seed: clusterRequest.shape.seed,
  against: truthSource.optional().meta({
    label: 'Score against',
    help: 'Scores clusters against the labels or the patent classes. Left out, the labels if there are any.',
  }),
});

export const COMPARED_CLUSTERINGS = {
  joint: 'Text and links',
  paper: 'Text and links, as published',
  text: 'Text only',
  links: 'Links only',
};
export type ComparedClustering = keyof typeof COMPARED_CLUSTERINGS;

export const CLUSTERING_MEASURES = {
  averageF1: {
    title: 'Best match (average F1)',
    help: 'How well each cluster matches its best class, and each class its best cluster.',
  },
  nmi: {
    title: 'Agreement (NMI)',
    help: 'How much the clusters tell about the classes. One big cluster scores 0.',
  },
  pairPrecision: {
    title: 'Pair precision',
    help: 'Of two documents in one cluster, how often they share a class.',
  },
  pairRecall: {
    title: 'Pair recall',
    help: 'Of two documents that share a class, how often they are in one cluster.',
  },
  pairF1: { title: 'Pair score (F1)', help: 'Pair precision and pair recall in one number.' },
  coherence: { title: 'Coherence', help: 'How often a cluster’s ten keywords occur together, from −1 to 1.' },
  normalisedCut: {
    title: 'Normalised cut',
    help: 'The share of a cluster’s links that leave it. Lower is better.',
  },
};
export type ClusteringMeasure = keyof typeof CLUSTERING_MEASURES;

/** A measure is null where the corpus lacks the classes, words or links for it. */
export interface ClusteringScores extends Record<ClusteringMeasure, number | null> {
  method: ComparedClustering;
  /** The shares of the documents in the largest cluster and in none. */
  largest: number;
  unassigned: number;
}

export interface ClusteringEvaluation {
  k: number;
  seed: number;
  /** What the clusters were scored against, and how many documents have a class. */
  truth: { source: TruthSource; classes: number; documents: number; overlapping: boolean } | null;
  rows: ClusteringScores[];
}

export const backTestRequest = z.object({
  holdOut: z.number().min(1).max(50).default(10).meta({
    label: 'Held out',
    help: 'The percentage of the documents that is hidden, with all its links, to test suggestions.',
  }),
  newest: z.boolean().default(false).meta({
    label: 'Hold out the newest',
    help: 'Hides the latest documents in place of random ones, which is closer to searching for a real draft.',
  }),
  seed: clusterRequest.shape.seed,
});

export interface BackTestRow {
  method: SuggestionMethod;
  /** Null for a method without subjects to compare. */
  compare: Comparison | null;
  auc: number;
  /** At ten. */
  recall: number;
  /** The true-positive rate at each of `BackTest.rates`. */
  roc: number[];
}

export interface BackTest {
  heldOut: number;
  /** The held-out documents that were scored, and their citations in both directions. */
  queries: number;
  links: number;
  /** False-positive rates, from 0 to 1. */
  rates: number[];
  rows: BackTestRow[];
}

export const evaluateReviewRequest = z.object({
  positive: z.string().trim().min(1).optional().meta({
    label: 'Label to find',
    help: 'The label of the documents that the simulated reviewer calls relevant.',
  }),
  unlabelled: z.enum(['irrelevant', 'skip']).default('irrelevant').meta({
    label: 'Unlabelled documents',
    help: 'They are read and count as irrelevant, or are skipped. Skip them if only a sample is labelled.',
  }),
  seed: clusterRequest.shape.seed,
});

/** What had been read when a recall was reached, the first document included. */
export interface ReviewEffort {
  recall: number;
  read: number;
  irrelevant: number;
  shareRead: number;
}

export interface ReviewEvaluation {
  positive: string;
  seed: number;
  /** Those that could be read, and how many of them have the label, and no label at all. */
  documents: number;
  relevant: number;
  unlabelled: number;
  effort: ReviewEffort[];
  /** The place in `order`, from 1, of each relevant document. */
  foundAt: number[];
  /** The documents' own ids as they were read, up to the last recall. */
  order: string[];
}

export const evaluationJobs = {
  evaluateClustering: { params: evaluateClusteringRequest, result: z.custom<ClusteringEvaluation>() },
  evaluateSuggestions: { params: backTestRequest, result: z.custom<BackTest>() },
  evaluateReview: { params: evaluateReviewRequest, result: z.custom<ReviewEvaluation>() },
} satisfies MethodMap;
