// A sparse stand-in for a hypergraph's S = BᵀB, for a solver that needs S entry by entry.
//
// A vertex joins every pair of its items, so one busy person makes S dense. Keeping the largest entries would lose
// the large groups, whose entries are all small. So each clique is sampled, and the sample carries its whole weight.

import { createRandom, type Random, shuffle } from '../../numeric/random.ts';
import { type SparseMatrix, transpose } from '../../numeric/sparse.ts';

/** An item divides this many places among its vertices. Each place has two neighbours. */
const PLACES = 16;
const MOST_ENTRIES_IN_A_ROW = 2 * PLACES + 1;

type Link = (first: number, second: number, weight: number) => void;

/** Symmetric, with the diagonal of BᵀB. `B` is vertices × items. */
export function sparseSimilarity(B: SparseMatrix): SparseMatrix {
  const random = createRandom(0);
  const items = B.columns;
  const { kept, places } = limitVertices(B, random);
  const indices = new Int32Array(items * MOST_ENTRIES_IN_A_ROW);
  const values = new Float32Array(indices.length);
  const lengths = new Uint8Array(items);
  // Each row has its fixed room, and is kept in order.
  const add: Link = (row, column, weight) => {
    const start = row * MOST_ENTRIES_IN_A_ROW;
    const end = start + lengths[row];
    let at = start;
    while (at < end && indices[at] < column) at++;
    if (at === end || indices[at] !== column) {
      for (let later = end; later > at; later--) {
        indices[later] = indices[later - 1];
        values[later] = values[later - 1];
      }
      indices[at] = column;
      values[at] = 0;
      lengths[row]++;
    }
    values[at] += weight;
  };

  for (let vertex = 0; vertex < kept.rows; vertex++) {
    linkItems(kept, vertex, places, random, (first, second, weight) => {
      add(first, second, weight);
      add(second, first, weight);
    });
  }
  B.values.forEach((value, at) => add(B.indices[at], B.indices[at], value * value));

  const offsets = new Int32Array(items + 1);
  for (let item = 0; item < items; item++) {
    const start = item * MOST_ENTRIES_IN_A_ROW;
    indices.copyWithin(offsets[item], start, start + lengths[item]);
    values.copyWithin(offsets[item], start, start + lengths[item]);
    offsets[item + 1] = offsets[item] + lengths[item];
  }
  const size = offsets[items];
  return {
    rows: items,
    columns: items,
    offsets,
    indices: indices.subarray(0, size),
    values: values.subarray(0, size),
  };
}

/**
 * Leaves an item no more vertices than places, and gives the others' weight to those that stay. All items prefer
 * the same vertices, so that two messages to one long list still meet.
 */
function limitVertices(B: SparseMatrix, random: Random): { kept: SparseMatrix; places: Uint8Array } {
  const priority = Float64Array.from({ length: B.rows }, random);
  const { rows, columns, offsets, indices, values } = transpose(B);
  const places = new Uint8Array(rows);
  const keptOffsets = new Int32Array(rows + 1);
  let size = 0;
  for (let item = 0; item < rows; item++) {
    const shared: number[] = [];
    for (let at = offsets[item]; at < offsets[item + 1]; at++)
      if (B.offsets[indices[at] + 1] - B.offsets[indices[at]] > 1) shared.push(at);
    const chosen =
      shared.length > PLACES
        ? shared
            .toSorted((left, right) => priority[indices[left]] - priority[indices[right]])
            .slice(0, PLACES)
            .sort((left, right) => left - right)
        : shared;
    for (const at of chosen) {
      indices[size] = indices[at];
      values[size++] = values[at] * Math.sqrt(shared.length / chosen.length);
    }
    places[item] = chosen.length > 0 ? Math.floor(PLACES / chosen.length) : 0;
    keptOffsets[item + 1] = size;
  }
  return { kept: transpose({ rows, columns, offsets: keptOffsets, indices, values }), places };
}

/** Every pair of a vertex's items if they have the room, or else neighbours on a ring of their shuffled places. */
function linkItems(
  { offsets, indices, values }: SparseMatrix,
  vertex: number,
  places: Uint8Array,
  random: Random,
  link: Link,
): void {
  const [start, end] = [offsets[vertex], offsets[vertex + 1]];
  if (indices.subarray(start, end).every((item) => end - start - 1 <= 2 * places[item])) {
    for (let first = start; first < end; first++)
      for (let second = first + 1; second < end; second++)
        link(indices[first], indices[second], values[first] * values[second]);
    return;
  }
  const ring = new Int32Array(indices.subarray(start, end).reduce((sum, item) => sum + places[item], 0));
  for (let at = start, filled = 0; at < end; filled += places[indices[at++]])
    ring.fill(at, filled, filled + places[indices[at]]);
  shuffle(ring, random);
  // Two places are neighbours with probability 2 / (places − 1), so on average every entry is right.
  const scale = (ring.length - 1) / 2;
  const share = (at: number): number => values[at] / places[indices[at]];
  ring.forEach((at, place) => {
    const next = ring[(place + 1) % ring.length];
    if (next !== at) link(indices[at], indices[next], scale * share(at) * share(next));
  });
}
