import { createRandom, sampleIndices, shuffle } from '../../numeric/random.ts';
import { multiply, type SparseMatrix } from '../../numeric/sparse.ts';
import type { ReviewFeatures } from './features.ts';

/** Documents are named by their row in the features. */
export interface Judgements {
  positives: ArrayLike<number>;
  negatives: ArrayLike<number>;
  /** 1 × terms: the counts of a query's words, which stand for one more relevant document. */
  queryTerms?: SparseMatrix;
}

const PRESUMED_NEGATIVES = 100;
const RIDGE = 0.5;
const PASSES = 10;

export class ReviewRanker {
  private readonly features: ReviewFeatures;
  private readonly seed: number;

  constructor(features: ReviewFeatures, seed: number) {
    this.features = features;
    this.seed = seed;
  }

  /** For every document, judged or not: the higher, the likelier to be relevant. It is no probability. */
  score({ positives, negatives, queryTerms }: Judgements): Float32Array {
    const { words, substance } = this.features;
    const { offsets, indices, values } = words;
    const random = createRandom(this.seed);
    const signs = new Map<number, number>();
    for (const row of sampleIndices(words.rows, PRESUMED_NEGATIVES, random)) signs.set(row, -1);
    for (const row of Array.from(negatives)) signs.set(row, -1);
    for (const row of Array.from(positives)) signs.set(row, 1);
    const weights = new Float32Array(words.columns);
    for (const term of queryTerms?.indices ?? []) weights[term] = 1;
    const examples = Array.from(signs, ([row, sign]) => ({ row, sign, dual: 0 }));
    for (let pass = 0; pass < PASSES; pass++)
      for (const example of shuffle(examples, random)) {
        const { row, sign, dual } = example;
        let margin = -0.5;
        for (let at = offsets[row]; at < offsets[row + 1]; at++) margin += weights[indices[at]] * values[at];
        example.dual = Math.max(0, dual + (1 - sign * margin - RIDGE * dual) / (1 + RIDGE));
        const step = sign * (example.dual - dual);
        for (let at = offsets[row]; at < offsets[row + 1]; at++) weights[indices[at]] += step * values[at];
      }
    const scores = multiply(words, { rows: words.columns, columns: 1, values: weights }).values;
    return scores.map((score, row) => (score > 0 ? score * substance[row] : score));
  }
}
