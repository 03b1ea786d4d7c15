import type { DenseMatrix } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { SparseBuilder, type SparseMatrix } from '../../numeric/sparse.ts';

export interface SparseVector {
  indices: Int32Array;
  values: Float32Array;
}

/** A view, not a copy. */
export function vectorAt({ offsets, indices, values }: SparseMatrix, row: number): SparseVector {
  const [start, end] = [offsets[row], offsets[row + 1]];
  return { indices: indices.subarray(start, end), values: values.subarray(start, end) };
}

export function entriesIn({ offsets }: SparseMatrix, row: number): number {
  return offsets[row + 1] - offsets[row];
}

/** The `count` largest values above zero, largest first. */
export function strongest(values: Float32Array, count: number): SparseVector {
  const indices = Int32Array.from(topIndices(values, count, 0));
  return { indices, values: Float32Array.from(indices, (index) => values[index]) };
}

/** weights · matrix, at the cost of only the rows that `weights` names. */
export function sumRows(
  { columns, offsets, indices, values }: SparseMatrix,
  weights: SparseVector,
): Float32Array {
  const sum = new Float32Array(columns);
  for (let entry = 0; entry < weights.indices.length; entry++) {
    const row = weights.indices[entry];
    const weight = weights.values[entry];
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
      sum[indices[at]] += weight * values[at];
  }
  return sum;
}

/** In place. */
export function scale(values: Float32Array, factor: number): Float32Array {
  for (let at = 0; at < values.length; at++) values[at] *= factor;
  return values;
}

/** The entry-wise product of two vectors whose indices ascend. */
export function overlap(left: SparseVector, right: SparseVector): SparseVector {
  const indices: number[] = [];
  const values: number[] = [];
  for (let l = 0, r = 0; l < left.indices.length && r < right.indices.length;) {
    if (left.indices[l] < right.indices[r]) l++;
    else if (left.indices[l] > right.indices[r]) r++;
    else {
      indices.push(left.indices[l]);
      values.push(left.values[l++] * right.values[r++]);
    }
  }
  return { indices: Int32Array.from(indices), values: Float32Array.from(values) };
}

export function sparseOf({ rows, columns, values }: DenseMatrix): SparseMatrix {
  const builder = new SparseBuilder();
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++)
      if (values[at] > 0) builder.add(column, values[at]);
    builder.endRow();
  }
  return builder.build(columns);
}

/** The rows of all `parts`, one under the other. */
export function stackRows(parts: SparseMatrix[], columns: number): SparseMatrix {
  const builder = new SparseBuilder();
  for (const { rows, offsets, indices, values } of parts) {
    for (let row = 0; row < rows; row++) {
      for (let at = offsets[row]; at < offsets[row + 1]; at++) builder.add(indices[at], values[at]);
      builder.endRow();
    }
  }
  return builder.build(columns);
}
