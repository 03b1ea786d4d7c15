// Dense float64 matrices as arrays of rows: slow, and plain enough to be trusted.

import { expect } from 'vitest';
import { Block } from '../../../app/numeric/block.ts';
import type { DenseMatrix } from '../../../app/numeric/dense.ts';
import type { Random } from '../../../app/numeric/random.ts';
import { SparseBuilder, type SparseMatrix } from '../../../app/numeric/sparse.ts';
import type { Workspace } from '../../../app/numeric/workspace.ts';

export type Rows = number[][];

export function tabulate(rows: number, columns: number, cell: (row: number, column: number) => number): Rows {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cell(row, column)),
  );
}

/** Of values that float32 holds exactly. */
export function randomRows(rows: number, columns: number, random: Random, density = 1): Rows {
  return tabulate(rows, columns, () => (random() < density ? Math.fround(random()) : 0));
}

export const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
export const squaredNorm = (A: Rows) => sumOf(A.flat().map((value) => value * value));
export const flip = (A: Rows) => tabulate(A[0].length, A.length, (row, column) => A[column][row]);
export const identity = (size: number) => tabulate(size, size, (row, column) => Number(row === column));

/** a · A + b · B */
export function mix(a: number, A: Rows, b = 0, B = A): Rows {
  return tabulate(A.length, A[0].length, (row, column) => a * A[row][column] + b * B[row][column]);
}

export function times(A: Rows, B: Rows): Rows {
  return tabulate(A.length, B[0].length, (row, column) =>
    A[row].reduce((sum, value, inner) => sum + value * B[inner][column], 0),
  );
}

/** Each row's minimum of yQyᵀ/2 − ryᵀ over y ≥ 0, by coordinate descent from Y. */
export function descendRows(Q: Rows, R: Rows, Y: Rows, sweeps: number): Rows {
  return Y.map((start, row) => {
    const y = [...start];
    for (let step = 0; step < sweeps * y.length; step++) {
      const j = step % y.length;
      const slope = Q[j].reduce((sum, value, l) => sum + value * y[l], -R[row][j]);
      y[j] = Math.max(0, y[j] - slope / Q[j][j]);
    }
    return y;
  });
}

export function toSparse(A: Rows): SparseMatrix {
  const builder = new SparseBuilder();
  for (const row of A) {
    row.forEach((value, column) => value !== 0 && builder.add(column, value));
    builder.endRow();
  }
  return builder.build(A[0].length);
}

export function toDense(A: Rows): DenseMatrix {
  return { rows: A.length, columns: A[0].length, values: Float32Array.from(A.flat()) };
}

export const toBlock = (workspace: Workspace, A: Rows) => Block.from(workspace, toDense(A));

export function rowsOf(matrix: DenseMatrix | SparseMatrix | Block): Rows {
  if (matrix instanceof Block) return rowsOf(matrix.read());
  const { rows, columns, values } = matrix;
  if (!('offsets' in matrix)) return tabulate(rows, columns, (row, column) => values[row * columns + column]);
  const A = tabulate(rows, columns, () => 0);
  A.forEach((cells, row) => {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++)
      cells[matrix.indices[at]] = values[at];
  });
  return A;
}

/** Relative to the size of the whole matrix. */
export function expectClose(actual: Rows, expected: Rows, tolerance = 1e-5) {
  expect([actual.length, actual[0].length]).toEqual([expected.length, expected[0].length]);
  const distance = Math.sqrt(squaredNorm(mix(1, actual, -1, expected)));
  expect(distance).toBeLessThanOrEqual(tolerance * Math.sqrt(squaredNorm(expected)));
}
