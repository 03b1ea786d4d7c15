import { topIndices } from '../../numeric/ranking.ts';
import type { Steps } from '../steps.ts';
import type { ReviewRanker } from './ranker.ts';

export interface SimulatedReview {
  /** The rows that can be read. */
  pool: ArrayLike<number>;
  /** The rows of the pool that the reviewer will call relevant. */
  relevant: ReadonlySet<number>;
  /** One of those. */
  start: number;
  /** The share of them at which reading stops. */
  recall: number;
}

/** The ranker is refitted after every decision at first, and later whenever their number has grown by this share. */
const REFIT_GROWTH = 0.05;

/** How many of `relevant` documents make up this recall. */
export function countAtRecall(relevant: number, recall: number): number {
  // A product such as 0.55 × 100 lands just above its whole number.
  return Math.ceil(recall * relevant - 1e-9);
}

/** The rows in the order of reading. The ranker learns what a document is only once it has been read. */
export function* simulateReview(
  ranker: Pick<ReviewRanker, 'score'>,
  { pool, relevant, start, recall }: SimulatedReview,
): Steps<number[]> {
  const wanted = countAtRecall(relevant.size, recall);
  const [order, positives] = [[start], [start]];
  const negatives: number[] = [];
  let unread = Array.from(pool).filter((row) => row !== start);
  while (positives.length < wanted) {
    yield { stage: 'Playing the reviewer', done: positives.length, total: wanted };
    const scores = ranker.score({ positives, negatives });
    const size = Math.ceil(REFIT_GROWTH * order.length);
    const batch = new Set(
      topIndices(
        unread.map((row) => scores[row]),
        size,
      ).map((at) => unread[at]),
    );
    for (const row of batch) {
      if (positives.length === wanted) break;
      order.push(row);
      (relevant.has(row) ? positives : negatives).push(row);
    }
    unread = unread.filter((row) => !batch.has(row));
  }
  return order;
}
