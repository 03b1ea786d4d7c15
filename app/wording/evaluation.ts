import {
  type BackTest,
  type BackTestRow,
  CLUSTERING_MEASURES,
  type ClusteringEvaluation,
  type ClusteringMeasure,
  type ReviewEffort,
  type ReviewEvaluation,
} from '../protocol/evaluation.ts';
import { SUGGESTION_METHODS } from '../protocol/suggestion.ts';
import { formatCount, formatPercent } from './format.ts';

/** Those that the corpus allows. */
export function measuresOf({ rows }: ClusteringEvaluation): ClusteringMeasure[] {
  const all = Object.keys(CLUSTERING_MEASURES) as ClusteringMeasure[];
  return all.filter((measure) => rows.some((row) => row[measure] !== null));
}

export function describeTruth({ truth }: ClusteringEvaluation): string {
  if (!truth) return 'There are no labels or patent classes to score against.';
  const classes = `${formatCount(truth.classes)} ${truth.source === 'labels' ? 'labels' : 'patent classes'}`;
  return `Scored against ${classes} on ${formatCount(truth.documents, 'document')}${truth.overlapping ? ', some of which have several' : ''}.`;
}

export function describeHoldOut({ heldOut, queries, links }: BackTest): string {
  const whose = queries < heldOut ? `${formatCount(queries)} of them` : 'them';
  return `Held out ${formatCount(heldOut, 'document')}, and looked for ${formatCount(links, 'citation')} to or from ${whose}.`;
}

export function nameBackTestRow({ method, compare }: BackTestRow): string {
  return `${SUGGESTION_METHODS[method]}${compare === 'product' ? ', inner product' : ''}`;
}

export function describeReviewPool(evaluation: Omit<ReviewEvaluation, 'order'>): string {
  const { positive, relevant, documents, unlabelled } = evaluation;
  const rule = unlabelled > 0 ? ` The ${formatCount(unlabelled)} without a label counted as irrelevant.` : '';
  return `Started from one of the ${formatCount(relevant)} labelled “${positive}” among ${formatCount(documents, 'document')}.${rule}`;
}

export const EFFORT_HEADINGS = ['Recall', 'Read', 'Share read', 'Irrelevant read'];

export function effortCells({ recall, read, shareRead, irrelevant }: ReviewEffort): string[] {
  return [formatPercent(recall), formatCount(read), formatPercent(shareRead), formatCount(irrelevant)];
}
