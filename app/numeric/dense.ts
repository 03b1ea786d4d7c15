/** Row-major, unpadded. */
export interface DenseMatrix {
  rows: number;
  columns: number;
  values: Float32Array;
}

export function zeros(rows: number, columns: number): DenseMatrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}

/** A view, not a copy. */
export function rowOf({ columns, values }: DenseMatrix, row: number): Float32Array {
  return values.subarray(row * columns, (row + 1) * columns);
}

export function columnOf({ rows, columns, values }: DenseMatrix, column: number): Float32Array {
  const result = new Float32Array(rows);
  for (let row = 0; row < rows; row++) result[row] = values[row * columns + column];
  return result;
}

export function fromColumns(rows: number, columns: readonly ArrayLike<number>[]): DenseMatrix {
  const result = zeros(rows, columns.length);
  columns.forEach((values, column) => {
    for (let row = 0; row < rows; row++) result.values[row * columns.length + column] = values[row];
  });
  return result;
}

export function selectDenseRows(matrix: DenseMatrix, rows: ArrayLike<number>): DenseMatrix {
  const result = zeros(rows.length, matrix.columns);
  for (let row = 0; row < rows.length; row++)
    result.values.set(rowOf(matrix, rows[row]), row * matrix.columns);
  return result;
}

export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index] * right[index];
  return sum;
}

export function columnNorms({ rows, columns, values }: DenseMatrix): Float64Array {
  const squares = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) squares[column] += values[at] * values[at];
  }
  return squares.map(Math.sqrt);
}

/** A copy whose rows have unit length; a row of zeros stays so. */
export function unitDenseRows(matrix: DenseMatrix): DenseMatrix {
  const { rows, columns } = matrix;
  const values = matrix.values.slice();
  for (let start = 0; start < rows * columns; start += columns) {
    let squares = 0;
    for (let at = start; at < start + columns; at++) squares += values[at] * values[at];
    const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0;
    for (let at = start; at < start + columns; at++) values[at] *= scale;
  }
  return { rows, columns, values };
}

/** The column of each row's largest value, or −1 where no value is above zero. */
export function rowArgmax({ rows, columns, values }: DenseMatrix): Int32Array {
  const result = new Int32Array(rows).fill(-1);
  for (let row = 0, at = 0; row < rows; row++) {
    let largest = 0;
    for (let column = 0; column < columns; column++, at++) {
      if (values[at] <= largest) continue;
      largest = values[at];
      result[row] = column;
    }
  }
  return result;
}

export function total(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum;
}

/** Zero where no value is above it. */
export function largest(values: ArrayLike<number>): number {
  let most = 0;
  for (let index = 0; index < values.length; index++) most = Math.max(most, values[index]);
  return most;
}

export function columnsOf(matrix: DenseMatrix): Float32Array[] {
  return Array.from({ length: matrix.columns }, (_, column) => columnOf(matrix, column));
}

export function unitVector(values: Float32Array): Float32Array {
  return unitDenseRows({ rows: 1, columns: values.length, values }).values;
}

/** The upper of the two middle values, and 0 of none. */
export function median(values: Float32Array | Float64Array): number {
  return values.length > 0 ? values.toSorted()[values.length >> 1] : 0;
}
