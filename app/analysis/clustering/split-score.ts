import { dot } from '../../numeric/dense.ts';

/** From the summed texts of two halves: how much the documents' total cosine with their own half's mean rises. */
export function splitGain(left: Float64Array, right: Float64Array): number {
  const [ofLeft, ofRight] = [dot(left, left), dot(right, right)];
  return Math.sqrt(ofLeft) + Math.sqrt(ofRight) - Math.sqrt(ofLeft + 2 * dot(left, right) + ofRight);
}

/**
 * HierNMF2's score of a split, up to 1: the product of two modified NDCG values. It is high when each child
 * ranks the parent's leading terms high, and the two children do not share them.
 */
export function splitScore(parent: Float32Array, left: Float32Array, right: Float32Array): number {
  const terms = Array.from(parent.keys()).filter((term) => parent[term] > 0);
  const count = terms.length;
  const [inParent, inLeft, inRight] = [parent, left, right].map((weights) =>
    ranks(terms.map((term) => weights[term])),
  );
  const gains = Array.from(inParent, (rank, term) => {
    const lowerRank = Math.max(inLeft[term], inRight[term]);
    return Math.log(count - rank) / Math.log(Math.max(2, count - lowerRank));
  });
  const cumulative = (order: Int32Array): number =>
    gains.reduce((sum, gain, term) => sum + gain / Math.log2(Math.max(2, order[term] + 1)), 0);
  return count > 1 ? (cumulative(inLeft) * cumulative(inRight)) / cumulative(ranks(gains)) ** 2 : 0;
}

/** The largest value has rank 0. */
function ranks(values: number[]): Int32Array {
  const result = new Int32Array(values.length);
  Array.from(values.keys())
    .sort((left, right) => values[right] - values[left])
    .forEach((index, rank) => (result[index] = rank));
  return result;
}
