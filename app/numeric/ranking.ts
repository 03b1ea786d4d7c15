/** Indices of the `count` largest values above `floor`, largest first; the lower index wins a tie. */
export function topIndices(values: ArrayLike<number>, count: number, floor = -Infinity): number[] {
  const byValue = (left: number, right: number): number => values[right] - values[left] || left - right;
  let kept: number[] = [];
  let threshold = floor;
  for (let index = 0; index < values.length && count > 0; index++) {
    if (values[index] > threshold) kept.push(index);
    // Pruning only at twice the count keeps the whole search linear.
    if (kept.length < 2 * count) continue;
    kept = kept.sort(byValue).slice(0, count);
    threshold = values[kept[count - 1]];
  }
  return kept.sort(byValue).slice(0, count);
}
