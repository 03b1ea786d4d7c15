import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { DenseMatrix } from '../numeric/dense.ts';
import { SkeinError } from '../protocol/errors.ts';

export interface SparseRow {
  indices: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** A matrix that may be too large to hold, so its rows are made on request. */
export interface RowSource {
  rows: number;
  columns: number;
  row(row: number): SparseRow;
}

/** Enough digits to give a 32-bit float back. */
const DIGITS = 9;

function* entries(matrix: RowSource, base: number): Iterable<string> {
  for (let row = 0; row < matrix.rows; row++) {
    const { indices, values } = matrix.row(row);
    yield Array.from(
      indices,
      (column, at) => `${row + base} ${column + base} ${Number(values[at].toPrecision(DIGITS))}\n`,
    ).join('');
  }
}

/** Lines of `row column value` from 0, as PLANC reads them. */
export function* toTriples(matrix: RowSource): Iterable<string> {
  yield* entries(matrix, 0);
  // With no header, a reader takes the shape from the largest indices.
  const [lastRow, lastColumn] = [matrix.rows - 1, matrix.columns - 1];
  if (!Array.from(matrix.row(lastRow).indices).includes(lastColumn)) yield `${lastRow} ${lastColumn} 0\n`;
}

export function* toMatrixMarket(matrix: RowSource, comment?: string): Iterable<string> {
  let count = 0;
  for (let row = 0; row < matrix.rows; row++) count += matrix.row(row).indices.length;
  yield `%%MatrixMarket matrix coordinate real general\n${comment ? `% ${comment}\n` : ''}${matrix.rows} ${matrix.columns} ${count}\n`;
  yield* entries(matrix, 1);
}

/** A factor as PLANC, NumPy or R writes it: a row a line, between blanks. */
export async function readFactor(path: string): Promise<DenseMatrix> {
  const rows: Float32Array[] = [];
  let number = 0;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    number++;
    const text = line.trim();
    if (text === '' || text.startsWith('#')) continue;
    const cells = text.split(/\s+/);
    const row = Float32Array.from(cells, Number);
    const bad = row.findIndex((value) => !(value >= 0 && value < Infinity));
    if (bad >= 0)
      throw new SkeinError(
        'input',
        `${path}, line ${number}: “${cells[bad].slice(0, 40)}” is not a number of zero or more.`,
      );
    if (rows.length > 0 && row.length !== rows[0].length) {
      throw new SkeinError(
        'input',
        `${path}, line ${number}: it has ${row.length} numbers, and the first row has ${rows[0].length}.`,
      );
    }
    rows.push(row);
  }
  const columns = rows.at(0)?.length ?? 0;
  const values = new Float32Array(rows.length * columns);
  rows.forEach((row, at) => values.set(row, at * columns));
  return { rows: rows.length, columns, values };
}
