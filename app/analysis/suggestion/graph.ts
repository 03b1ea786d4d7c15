// Carrying values from document to document along the citations.

import type { SparseMatrix } from '../../numeric/sparse.ts';

/** One step of a random walk. */
export function walk({ rows, offsets, indices }: SparseMatrix, from: Float32Array): Float32Array {
  const to = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    if (from[row] === 0) continue;
    const share = from[row] / (offsets[row + 1] - offsets[row]);
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) to[indices[at]] += share;
  }
  return to;
}

export function sumOverLinks({ rows, offsets, indices }: SparseMatrix, values: Float32Array): Float32Array {
  const sums = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let sum = 0;
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) sum += values[indices[at]];
    sums[row] = sum;
  }
  return sums;
}

/**
 * A document's context is the sum of its row of `text` and of those that it is linked to. Returns what turns a
 * text's cosines with the documents into its cosines with their contexts, which are too large to keep.
 */
export function contextComparer(
  text: SparseMatrix,
  links: SparseMatrix,
): (cosines: Float32Array) => Float32Array {
  const lengths = contextLengths(text, links);
  return (cosines) => {
    const sums = sumOverLinks(links, cosines);
    for (let row = 0; row < sums.length; row++) sums[row] = (sums[row] + cosines[row]) / (lengths[row] || 1);
    return sums;
  };
}

function contextLengths(
  { columns, offsets, indices, values }: SparseMatrix,
  links: SparseMatrix,
): Float32Array {
  const sum = new Float32Array(columns);
  const lastUsedBy = new Int32Array(columns).fill(-1);
  const add = (member: number, row: number): number => {
    let growth = 0;
    for (let at = offsets[member], end = offsets[member + 1]; at < end; at++) {
      const column = indices[at];
      const before = lastUsedBy[column] === row ? sum[column] : 0;
      growth += values[at] * (2 * before + values[at]);
      sum[column] = before + values[at];
      lastUsedBy[column] = row;
    }
    return growth;
  };
  return new Float32Array(links.rows).map((_, row) => {
    let square = add(row, row);
    for (let at = links.offsets[row]; at < links.offsets[row + 1]; at++)
      square += add(links.indices[at], row);
    return Math.sqrt(square);
  });
}
