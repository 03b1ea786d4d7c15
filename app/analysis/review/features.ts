import { rowSums, type SparseMatrix } from '../../numeric/sparse.ts';
import { tfidf } from '../tfidf.ts';

export interface ReviewCorpus {
  /** documents × terms */
  counts: SparseMatrix;
}

/** What the ranker reads. It depends on no judgement, so one serves every tag and every refit. */
export interface ReviewFeatures {
  /** documents × terms */
  words: SparseMatrix;
  /** For each document, from 0 for an empty one to 1 for one of a few sentences. */
  substance: Float32Array;
}

const FULL_WORDS = 20;

export function buildReviewFeatures({ counts }: ReviewCorpus): ReviewFeatures {
  return {
    words: tfidf(counts),
    substance: Float32Array.from(rowSums(counts), (words) => Math.min(1, words / FULL_WORDS)),
  };
}
