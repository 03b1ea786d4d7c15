// How well a ranking of all documents puts the right ones first.

import { topIndices } from '../../numeric/ranking.ts';

/** The false-positive rates at which a ROC curve is read, closer together where the curves bend. */
export const ROC_RATES = [
  0, 0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.125, 0.15,
  0.175, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1,
];
const RECALL_DEPTH = 10;

export interface Retrieval {
  /** The chance that a right document scores above a wrong one. A tie counts half. */
  auc: number;
  /** The share of the right documents that are among the first ten. */
  recall: number;
  /** The true-positive rate at each of `ROC_RATES`. */
  roc: number[];
}

/** Documents that score −∞ take no part. */
export function scoreRetrieval(scores: Float32Array, right: Int32Array): Retrieval {
  const spans = falsePositiveSpans(scores, right);
  const mean = (of: (span: Span) => number): number =>
    spans.reduce((sum, span) => sum + of(span), 0) / spans.length;
  const foundBy = (rate: number, { from, to }: Span): number =>
    rate >= to ? 1 : rate <= from ? 0 : (rate - from) / (to - from);
  return {
    auc: 1 - mean(({ from, to }) => (from + to) / 2),
    recall: topIndices(scores, RECALL_DEPTH).filter((row) => right.includes(row)).length / right.length,
    roc: ROC_RATES.map((rate) => mean((span) => foundBy(rate, span))),
  };
}

/** Every query counts the same, however many right documents it has. */
export function meanRetrieval(queries: Retrieval[]): Retrieval {
  const mean = (of: (query: Retrieval) => number): number =>
    queries.reduce((sum, query) => sum + of(query), 0) / queries.length;
  return {
    auc: mean(({ auc }) => auc),
    recall: mean(({ recall }) => recall),
    roc: ROC_RATES.map((_, at) => mean(({ roc }) => roc[at])),
  };
}

/** The share of the wrong documents that score above a right one, and the share that score at least as high. */
interface Span {
  from: number;
  to: number;
}

function falsePositiveSpans(scores: Float32Array, right: Int32Array): Span[] {
  const rightScores = Float32Array.from(right, (row) => scores[row]);
  const levels = Float32Array.from(new Set(rightScores)).sort().reverse();
  const [above, tied] = [new Int32Array(levels.length + 1), new Int32Array(levels.length)];
  const tally = (score: number, count: number): void => {
    const level = firstAtMost(levels, score);
    (level < levels.length && levels[level] === score ? tied : above)[level] += count;
  };
  let wrong = -right.length;
  for (let row = 0; row < scores.length; row++) {
    if (scores[row] === -Infinity) continue;
    tally(scores[row], 1);
    wrong++;
  }
  for (const score of rightScores) tally(score, -1);
  let passed = 0;
  const spans = Array.from(levels, (_, level) => {
    const from = passed + above[level];
    passed = from + tied[level];
    return { from: from / (wrong || 1), to: passed / (wrong || 1) };
  });
  return Array.from(rightScores, (score) => spans[firstAtMost(levels, score)]);
}

function firstAtMost(descending: Float32Array, value: number): number {
  let low = 0;
  for (let high = descending.length; low < high;) {
    const middle = (low + high) >> 1;
    if (descending[middle] > value) low = middle + 1;
    else high = middle;
  }
  return low;
}
