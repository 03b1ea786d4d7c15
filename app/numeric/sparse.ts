import { type DenseMatrix, zeros } from './dense.ts';

/** Compressed sparse rows, with each row's column indices ascending. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  /** rows + 1 offsets into `indices` and `values`. */
  offsets: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}

export function emptySparse(rows: number, columns: number): SparseMatrix {
  return allocateSparse(rows, columns, 0);
}

export function diagonalMatrix(entries: Float32Array | Float64Array): SparseMatrix {
  const rows = entries.length;
  const offsets = new Int32Array(rows + 1).map((_, row) => row);
  return {
    rows,
    columns: rows,
    offsets,
    indices: offsets.subarray(0, rows),
    values: new Float32Array(entries),
  };
}

export function allocateSparse(rows: number, columns: number, entries: number): SparseMatrix {
  return {
    rows,
    columns,
    offsets: new Int32Array(rows + 1),
    indices: new Int32Array(entries),
    values: new Float32Array(entries),
  };
}

/** Collects a matrix of unknown size row by row. Within a row, add columns in ascending order. */
export class SparseBuilder {
  private readonly offsets = [0];
  private indices = new Int32Array(1024);
  private values = new Float32Array(1024);
  private size = 0;

  add(column: number, value: number): void {
    if (this.size === this.indices.length) {
      this.indices = new Int32Array(this.indices.buffer.transfer(8 * this.size));
      this.values = new Float32Array(this.values.buffer.transfer(8 * this.size));
    }
    this.indices[this.size] = column;
    this.values[this.size++] = value;
  }

  endRow(): void {
    this.offsets.push(this.size);
  }

  build(columns: number): SparseMatrix {
    return {
      rows: this.offsets.length - 1,
      columns,
      offsets: Int32Array.from(this.offsets),
      indices: this.indices.slice(0, this.size),
      values: this.values.slice(0, this.size),
    };
  }
}

/** From entries in any order. Values default to 1, and repeats of one cell are summed. */
export function fromEntries(
  rows: number,
  columns: number,
  entryRows: ArrayLike<number>,
  entryColumns: ArrayLike<number>,
  entryValues?: ArrayLike<number>,
): SparseMatrix {
  // Bucketing by column and then transposing sorts every row in linear time.
  const byColumn = allocateSparse(columns, rows, entryRows.length);
  const next = countInto(byColumn.offsets, entryColumns);
  for (let entry = 0; entry < entryRows.length; entry++) {
    const at = next[entryColumns[entry]]++;
    byColumn.indices[at] = entryRows[entry];
    byColumn.values[at] = entryValues ? entryValues[entry] : 1;
  }
  return sumRepeats(transpose(byColumn));
}

/** Turns `offsets` into the start of each key's bucket, and returns a copy to fill the buckets with. */
function countInto(offsets: Int32Array, keys: ArrayLike<number>): Int32Array {
  for (let entry = 0; entry < keys.length; entry++) offsets[keys[entry] + 1]++;
  for (let key = 1; key < offsets.length; key++) offsets[key] += offsets[key - 1];
  return offsets.slice();
}

/** In place, for a matrix whose rows ascend but may name a column twice. */
export function sumRepeats(matrix: SparseMatrix): SparseMatrix {
  const { indices, values } = matrix;
  const offsets = new Int32Array(matrix.rows + 1);
  let size = 0;
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) {
      if (size > offsets[row] && indices[size - 1] === indices[at]) values[size - 1] += values[at];
      else {
        indices[size] = indices[at];
        values[size++] = values[at];
      }
    }
    offsets[row + 1] = size;
  }
  return { ...matrix, offsets, indices: indices.subarray(0, size), values: values.subarray(0, size) };
}

export function transpose({ rows, columns, offsets, indices, values }: SparseMatrix): SparseMatrix {
  const result = allocateSparse(columns, rows, offsets[rows]);
  const next = countInto(result.offsets, indices.subarray(0, offsets[rows]));
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const target = next[indices[at]]++;
      result.indices[target] = row;
      result.values[target] = values[at];
    }
  }
  return result;
}

type EntryFunction<Result> = (value: number, row: number, column: number) => Result;

/** The same pattern, which is shared, with new values. */
export function mapEntries(matrix: SparseMatrix, map: EntryFunction<number>): SparseMatrix {
  const { rows, offsets, indices } = matrix;
  const values = new Float32Array(offsets[rows]);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      values[at] = map(matrix.values[at], row, indices[at]);
  }
  return { ...matrix, values };
}

export function filterEntries(matrix: SparseMatrix, keep: EntryFunction<boolean>): SparseMatrix {
  const { rows, columns, offsets, indices, values } = matrix;
  const result = allocateSparse(rows, columns, offsets[rows]);
  let size = 0;
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (!keep(values[at], row, indices[at])) continue;
      result.indices[size] = indices[at];
      result.values[size++] = values[at];
    }
    result.offsets[row + 1] = size;
  }
  return { ...result, indices: result.indices.subarray(0, size), values: result.values.subarray(0, size) };
}

export function selectRows(matrix: SparseMatrix, rows: ArrayLike<number>): SparseMatrix {
  const { offsets, indices, values } = matrix;
  let size = 0;
  for (let row = 0; row < rows.length; row++) size += offsets[rows[row] + 1] - offsets[rows[row]];
  const result = allocateSparse(rows.length, matrix.columns, size);
  for (let row = 0, target = 0; row < rows.length; row++) {
    for (let at = offsets[rows[row]]; at < offsets[rows[row] + 1]; at++, target++) {
      result.indices[target] = indices[at];
      result.values[target] = values[at];
    }
    result.offsets[row + 1] = target;
  }
  return result;
}

/** Keeps the given columns, which must ascend, and renumbers them from zero. */
export function selectColumns(matrix: SparseMatrix, columns: ArrayLike<number>): SparseMatrix {
  const position = new Int32Array(matrix.columns).fill(-1);
  for (let column = 0; column < columns.length; column++) position[columns[column]] = column;
  const { rows, offsets, indices, values } = matrix;
  const result = allocateSparse(rows, columns.length, offsets[rows]);
  let size = 0;
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) {
      if (position[indices[at]] < 0) continue;
      result.indices[size] = position[indices[at]];
      result.values[size++] = values[at];
    }
    result.offsets[row + 1] = size;
  }
  return { ...result, indices: result.indices.subarray(0, size), values: result.values.subarray(0, size) };
}

/** left + right, of the same shape. */
export function addSparse(left: SparseMatrix, right: SparseMatrix): SparseMatrix {
  const sum = allocateSparse(left.rows, left.columns, left.offsets[left.rows] + right.offsets[right.rows]);
  for (let row = 0, size = 0, l = 0, r = 0; row < left.rows; row++) {
    while (l < left.offsets[row + 1] || r < right.offsets[row + 1]) {
      const isLeft =
        r === right.offsets[row + 1] || (l < left.offsets[row + 1] && left.indices[l] <= right.indices[r]);
      sum.indices[size] = isLeft ? left.indices[l] : right.indices[r];
      sum.values[size++] = isLeft ? left.values[l++] : right.values[r++];
    }
    sum.offsets[row + 1] = size;
  }
  return sumRepeats(sum);
}

/** The undirected graph of a square matrix: 1 wherever either direction has an entry, and no loops. */
export function undirected(links: SparseMatrix): SparseMatrix {
  const both = filterEntries(addSparse(links, transpose(links)), (_value, row, column) => row !== column);
  both.values.fill(1);
  return both;
}

export function rowSums({ rows, offsets, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) sums[row] += values[at];
  }
  return sums;
}

export function columnSums({ rows, columns, offsets, indices, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(columns);
  for (let at = 0; at < offsets[rows]; at++) sums[indices[at]] += values[at];
  return sums;
}

/** How many rows have an entry in each column. */
export function columnCounts({ rows, columns, offsets, indices }: SparseMatrix): Int32Array {
  const counts = new Int32Array(columns);
  for (let at = 0; at < offsets[rows]; at++) counts[indices[at]]++;
  return counts;
}

export function rowSquares({ rows, offsets, values }: SparseMatrix): Float64Array {
  const squares = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) squares[row] += values[at] * values[at];
  }
  return squares;
}

/** value^−power, and 0 for 0: the pseudo-inverse of a diagonal matrix of degrees. */
export function inversePowers(values: Float64Array, power: number): Float64Array {
  return values.map((value) => (value > 0 ? value ** -power : 0));
}

/** diag(rowScales) · matrix · diag(columnScales) */
export function scaleSparse(
  matrix: SparseMatrix,
  rowScales: ArrayLike<number> | null,
  columnScales: ArrayLike<number> | null = null,
): SparseMatrix {
  const { rows, offsets, indices } = matrix;
  const values = matrix.values.slice(0, offsets[rows]);
  for (let row = 0; row < rows; row++) {
    const scale = rowScales ? rowScales[row] : 1;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      values[at] *= columnScales ? scale * columnScales[indices[at]] : scale;
    }
  }
  return { ...matrix, values };
}

/** Rows of unit length; an empty row stays so. */
export function unitRows(matrix: SparseMatrix): SparseMatrix {
  return scaleSparse(matrix, inversePowers(rowSquares(matrix), 0.5));
}

/** sparse · dense in plain JavaScript. Iterative work belongs in a `Workspace`, which is ten times faster. */
export function multiply({ rows, offsets, indices, values }: SparseMatrix, dense: DenseMatrix): DenseMatrix {
  const { columns, values: source } = dense;
  const product = zeros(rows, columns);
  const target = product.values;
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const from = indices[at] * columns;
      const value = values[at];
      for (let column = 0; column < columns; column++)
        target[row * columns + column] += value * source[from + column];
    }
  }
  return product;
}
