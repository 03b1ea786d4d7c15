import { largest } from '../../numeric/dense.ts';
import { createRandom, sampleIndices } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { multiply, type SparseMatrix, transpose } from '../../numeric/sparse.ts';
import { tfidf } from '../tfidf.ts';
import type { ReviewFeatures } from './features.ts';
import { type Example, fitLogOdds } from './logistic.ts';

/** Documents are named by their row in the features. */
export interface Judgements {
  positives: ArrayLike<number>;
  negatives: ArrayLike<number>;
  /** 1 × terms: the counts of a query's words. They count for less as judgements come in. */
  queryTerms?: SparseMatrix;
}

const COSTS = { positive: 4, negative: 1.5, presumedPositive: 0.3, presumedNegative: 0.025 };
/** Unread documents that stand for the corpus, and a query's best matches while there is no relevant example. */
const PRESUMED = { negatives: 500, positives: 5 };
/** In log-odds, at first: what a query's best match gains, and what an empty document loses until it is halved by so many hits. */
const PRIOR = { query: 3, emptiness: 4, halvedAt: 5 };

/** Its scores depend on the features, the seed and the sets of judgements, and not on their order or on earlier calls. */
export class ReviewRanker {
  readonly #features: ReviewFeatures;
  readonly #seed: number;
  readonly #presumed: Int32Array;

  constructor(features: ReviewFeatures, seed: number) {
    this.#features = features;
    this.#seed = seed;
    this.#presumed = sampleIndices(features.words.rows, PRESUMED.negatives, createRandom(seed));
  }

  /** For every document: the higher, the likelier to be relevant. A judged one's score is by the other judgements. */
  score({ positives, negatives, queryTerms }: Judgements): Float32Array {
    const { views, substance } = this.#features;
    const matches = queryTerms ? this.#match(queryTerms) : new Float32Array(substance.length);
    const examples = new Map<number, Example>();
    const include = (rows: ArrayLike<number>, sign: 1 | -1, cost: number): void => {
      for (const row of Array.from(rows)) examples.set(row, { row, sign, cost });
    };
    // Few hits mean a subject that is hard to tell, so the fit is held back by this factor. The irrelevant
    // examples take it twice, and so never outweigh the relevant ones.
    const precision = (1 + positives.length) / (1 + positives.length + negatives.length);
    // A later kind takes the place of an earlier one.
    include(this.#presumed, -1, precision ** 2 * COSTS.presumedNegative);
    if (positives.length === 0)
      include(topIndices(matches, PRESUMED.positives, 0), 1, precision * COSTS.presumedPositive);
    include(negatives, -1, precision ** 2 * COSTS.negative);
    include(positives, 1, precision * COSTS.positive);

    const query = PRIOR.query / Math.sqrt(1 + positives.length);
    // Short documents can be relevant too, and a high recall needs them.
    const emptiness = PRIOR.emptiness / (1 + positives.length / PRIOR.halvedAt);
    const prior = matches.map((match, row) => query * match - emptiness * (1 - substance[row]) ** 2);
    const sorted = [...examples.values()].sort((left, right) => left.row - right.row);
    return fitLogOdds(views, sorted, prior, createRandom(this.#seed));
  }

  /** From 0 to 1, for the best match. A message of only the query's words has the highest cosine, and says least. */
  #match(queryTerms: SparseMatrix): Float32Array {
    const { words, idf, substance } = this.#features;
    const query = multiply(transpose(tfidf(queryTerms, idf)), {
      rows: 1,
      columns: 1,
      values: Float32Array.of(1),
    });
    const matches = multiply(words, query).values.map((cosine, row) => cosine * substance[row]);
    const best = largest(matches) || 1;
    return matches.map((match) => match / best);
  }
}
