// Two ways from too many topics down to enough, both from Gram matrices alone.

/**
 * `count` of the topics of HWᵀ, from HᵀH and WᵀW. If one topic had to do for two, the loss would be the second
 * squared singular value of their sum. Of the pair that loses least the weaker goes, until enough have.
 */
export function mostNeeded(gramH: Float64Array, gramW: Float64Array, count: number): number[] {
  const size = Math.sqrt(gramH.length);
  const overlap = (a: number, b: number): number => gramH[a * size + b] * gramW[a * size + b];
  const minor = (gram: Float64Array, a: number, b: number): number =>
    gram[a * size + a] * gram[b * size + b] - gram[a * size + b] ** 2;
  const loss = (a: number, b: number): number => {
    const half = (overlap(a, a) + overlap(b, b)) / 2 + overlap(a, b);
    return half - Math.sqrt(Math.max(0, half ** 2 - minor(gramH, a, b) * minor(gramW, a, b)));
  };
  const kept = new Set(Array.from({ length: size }, (_, topic) => topic));
  while (kept.size > count) {
    let [spare, least] = [0, Infinity];
    for (const a of kept) {
      for (const b of kept) {
        if (a !== b && overlap(a, a) <= overlap(b, b) && loss(a, b) < least) [spare, least] = [a, loss(a, b)];
      }
    }
    kept.delete(spare);
  }
  return [...kept];
}

/**
 * Each cluster's group, of `count`. `gram` is that of the clusters' summed texts. The length of such a sum is the
 * members' total cosine with their mean, and each merge loses as little of that as it can.
 */
export function mergeClosest(gram: Float64Array, count: number): Int32Array {
  const size = Math.sqrt(gram.length);
  const products = Array.from({ length: size }, (_, row) => gram.slice(row * size, (row + 1) * size));
  const loss = (a: number, b: number): number =>
    Math.sqrt(products[a][a]) +
    Math.sqrt(products[b][b]) -
    Math.sqrt(products[a][a] + 2 * products[a][b] + products[b][b]);
  let groups = Int32Array.from(products.keys());
  const left = new Set(groups);
  while (left.size > count) {
    let [kept, gone, least] = [0, 0, Infinity];
    for (const a of left) {
      for (const b of left) if (a < b && loss(a, b) < least) [kept, gone, least] = [a, b, loss(a, b)];
    }
    products[kept] = products[kept].map((product, other) => product + products[gone][other]);
    for (const row of products) row[kept] += row[gone];
    groups = groups.map((group) => (group === gone ? kept : group));
    left.delete(gone);
  }
  const order = [...left];
  return groups.map((group) => order.indexOf(group));
}
