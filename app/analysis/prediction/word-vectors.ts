import { type DenseMatrix, dot, rowOf } from '../../numeric/dense.ts';
import { type Random, sampleIndices } from '../../numeric/random.ts';
import { multiply, selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import { tfidf } from '../tfidf.ts';
import { addScaled } from './lbfgs.ts';
import { leadingSubspace } from './subspace.ts';

export interface WordVectors {
  /** words × 100 */
  vectors: DenseMatrix;
  /** The mean of the documents' vectors. */
  centre: Float32Array;
}

const DIMENSIONS = 100;
const MOST_DOCUMENTS = 50_000;
const STEP_RMS = 0.3;

/** Learnt from the corpus alone, by a truncated SVD of `X`, its documents × words TF-IDF. */
export function learnWordVectors(X: SparseMatrix, random: Random): WordVectors {
  const sample = selectRows(X, sampleIndices(X.rows, MOST_DOCUMENTS, random));
  const vectors = leadingSubspace(sample, DIMENSIONS, random);
  const documents = multiply(sample, vectors);
  const centre = new Float32Array(DIMENSIONS);
  for (let row = 0; row < documents.rows; row++) addScaled(centre, rowOf(documents, row), 1 / documents.rows);
  return { vectors, centre };
}

/** A step for each row of `counts`: the TF-IDF-weighted sum of its words, centred and scaled. No words give zeros. */
export function sentenceVectors(
  { vectors, centre }: WordVectors,
  counts: SparseMatrix,
  idf: Float32Array,
): DenseMatrix {
  const steps = multiply(tfidf(counts, idf), vectors);
  const centreSquare = dot(centre, centre) || 1;
  for (let row = 0; row < steps.rows; row++) {
    const step = rowOf(steps, row);
    addScaled(step, centre, -dot(step, centre) / centreSquare);
    const rms = Math.sqrt(dot(step, step) / step.length);
    if (rms > 1e-6) addScaled(step, step, STEP_RMS / rms - 1);
  }
  return steps;
}
