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
    return Math.log(count - rank + 1) / Math.log(count - lowerRank + 1);
  });
  const cumulative = (order: Int32Array): number =>
    gains.reduce((sum, gain, term) => sum + gain / Math.log2(Math.max(2, order[term] + 1)), 0);
  return count > 0 ? (cumulative(inLeft) * cumulative(inRight)) / cumulative(ranks(gains)) ** 2 : 0;
}

/** The largest value has rank 0. */
function ranks(values: number[]): Int32Array {
  const result = new Int32Array(values.length);
  Array.from(values.keys())
    .sort((left, right) => values[right] - values[left])
    .forEach((index, rank) => (result[index] = rank));
  return result;
}
