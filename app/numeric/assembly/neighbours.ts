// The search of ../../analysis/neighbours.ts. Sparse matrices are compressed rows of i32 and f32.

function word(array: usize, index: usize): usize {
  return load<u32>(array + index * 4);
}

function float(array: usize, index: usize): f32 {
  return load<f32>(array + index * 4);
}

/** Orders positive values as their bits do, and equal ones with the earlier first. */
function keyOf(values: usize, index: usize): u64 {
  return ((<u64>word(values, index)) << 32) | (<u64>~(<u32>index));
}

/** The least key among the `count` largest positive values, by a heap of `count` u64. */
function leastKept(values: usize, length: usize, count: usize, heap: usize): u64 {
  const aboveZero: u64 = 1 << 32;
  if (length <= count) return aboveZero;
  for (let at: usize = 0; at < count; at++) store<u64>(heap + at * 8, aboveZero);
  let least = aboveZero;
  for (let index: usize = 0; index < length; index++) {
    const key = keyOf(values, index);
    if (<i64>key <= <i64>least) continue;
    let at: usize = 0;
    for (let child: usize = 1; child < count; child = 2 * at + 1) {
      if (child + 1 < count) child += <usize>(load<u64>(heap + child * 8, 8) < load<u64>(heap + child * 8));
      const lesser = load<u64>(heap + child * 8);
      if (lesser >= key) break;
      store<u64>(heap + at * 8, lesser);
      at = child;
    }
    store<u64>(heap + at * 8, key);
    least = load<u64>(heap);
  }
  return least;
}

function isKept(values: usize, index: usize, least: u64): bool {
  return <i64>keyOf(values, index) >= <i64>least;
}

/** Moves each row's `count` strongest entries to its start, and notes where they end. `slot` holds `count` u64. */
export function keepStrongest(
  from: usize,
  to: usize,
  slot: usize,
  offsets: usize,
  indices: usize,
  values: usize,
  ends: usize,
  count: usize,
): void {
  for (let row = from; row < to; row++) {
    const start = word(offsets, row);
    const length = word(offsets, row + 1) - start;
    const least = leastKept(values + start * 4, length, count, slot);
    let end = start;
    for (let at: usize = 0; at < length; at++) {
      if (!isKept(values + start * 4, at, least)) continue;
      store<u32>(indices + end * 4, word(indices, start + at));
      store<f32>(values + end * 4, float(values, start + at));
      end++;
    }
    store<u32>(ends + row * 4, end);
  }
}

/**
 * For the texts from `first` on: the `count` that share most with each through its `terms` strongest terms in the index,
 * or −1, and their exact cosines as f64. `slot` holds `rows` and `columns` f32, which start and end as zeros, `reach` i32
 * and f32, and a heap.
 */
export function findCandidates(
  from: usize,
  to: usize,
  slot: usize,
  first: usize,
  rows: usize,
  columns: usize,
  offsets: usize,
  indices: usize,
  values: usize,
  indexOffsets: usize,
  indexRows: usize,
  indexValues: usize,
  indexEnds: usize,
  terms: usize,
  reach: usize,
  count: usize,
  candidates: usize,
  cosines: usize,
): void {
  const partial = slot;
  const weights = partial + rows * 4;
  const touched = weights + columns * 4;
  const scores = touched + reach * 4;
  const heap = scores + reach * 4;
  for (let item = from; item < to; item++) {
    const row = first + item;
    const start = word(offsets, row);
    const end = word(offsets, row + 1);
    let least = leastKept(values + start * 4, end - start, terms, heap);
    let found: usize = 0;
    for (let entry = start; entry < end; entry++) {
      const term = word(indices, entry);
      const weight = float(values, entry);
      store<f32>(weights + term * 4, weight);
      if (!isKept(values + start * 4, entry - start, least)) continue;
      for (let at = word(indexOffsets, term), stop = word(indexEnds, term); at < stop; at++) {
        const other = word(indexRows, at);
        const before = float(partial, other);
        store<u32>(touched + found * 4, other);
        found += <usize>(reinterpret<u32>(before) == 0);
        store<f32>(partial + other * 4, <f32>(<f64>before + <f64>weight * <f64>float(indexValues, at)));
      }
    }
    store<f32>(partial + row * 4, 0);
    for (let at: usize = 0; at < found; at++) {
      store<f32>(scores + at * 4, float(partial, word(touched, at)));
      store<f32>(partial + word(touched, at) * 4, 0);
    }
    least = leastKept(scores, found, count, heap);
    let out = item * count;
    for (let at: usize = 0; at < found; at++) {
      if (!isKept(scores, at, least)) continue;
      const other = word(touched, at);
      store<u32>(candidates + out * 4, other);
      store<f64>(cosines + 8 * out++, dotWithRow(weights, offsets, indices, values, other));
    }
    for (; out < (item + 1) * count; out++) {
      store<i32>(candidates + out * 4, -1);
      store<f64>(cosines + out * 8, 0);
    }
    for (let entry = start; entry < end; entry++) store<f32>(weights + word(indices, entry) * 4, 0);
  }
}

function dotWithRow(dense: usize, offsets: usize, indices: usize, values: usize, row: usize): f64 {
  let sum: f64 = 0;
  for (let at = word(offsets, row), end = word(offsets, row + 1); at < end; at++)
    sum += <f64>float(dense, word(indices, at)) * <f64>float(values, at);
  return sum;
}
