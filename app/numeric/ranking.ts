/** Indices of the `count` largest values above `floor`, largest first; the lower index wins a tie. */
export function topIndices(values: ArrayLike<number>, count: number, floor = -Infinity): number[] {
  // A heap with the worst at its root. The keys are copied, so that `sink` sees one kind of array whatever `values` is.
  const indices: number[] = [];
  const keys: number[] = [];
  let index = 0;
  for (; index < values.length && indices.length < count; index++)
    if (values[index] > floor) keys[indices.push(index) - 1] = values[index];
  const size = indices.length;
  for (let at = (size >> 1) - 1; at >= 0; at--) sink(indices, keys, at, size);
  for (; index < values.length && size > 0; index++) {
    if (!(values[index] > keys[0])) continue;
    keys[0] = values[index];
    indices[0] = index;
    sink(indices, keys, 0, size);
  }
  for (let end = size - 1; end > 0; end--) {
    const worst = indices[0];
    keys[0] = keys[end];
    indices[0] = indices[end];
    indices[end] = worst;
    sink(indices, keys, 0, end);
  }
  return indices;
}

function sink(indices: number[], keys: number[], at: number, size: number): void {
  const index = indices[at];
  const key = keys[at];
  for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
    const next = child + 1;
    if (next < size && isWorse(keys[next], indices[next], keys[child], indices[child])) child = next;
    if (isWorse(key, index, keys[child], indices[child])) break;
    keys[at] = keys[child];
    indices[at] = indices[child];
    at = child;
  }
  keys[at] = key;
  indices[at] = index;
}

function isWorse(key: number, index: number, otherKey: number, otherIndex: number): boolean {
  return key < otherKey || (key === otherKey && index > otherIndex);
}
