// PLANC's partitioned input. Rank (i, j) of its grid reads the file `NAMEi_j`, which has a line `row column value` for
// each entry of its block, counted from the block's own corner. The shape comes from the command, so a piece may be empty.

import type { SparseMatrix } from '../../numeric/sparse.ts';

/** Ranks as rows × columns. */
export type Grid = [number, number];

export interface Piece {
  /** What follows the name of the matrix. */
  suffix: string;
  /** To be read to its end before the next piece is asked for. */
  chunks: Iterable<Uint8Array>;
}

const CHUNK_BYTES = 1 << 20;
const LONGEST_LINE = 40;
/** Enough to give a 32-bit float back. */
const DIGITS = 9;
const [SPACE, NEWLINE, ZERO, EXPONENT, MINUS] = Buffer.from(' \n0e-');
const POWERS_OF_TEN = Float64Array.from({ length: 64 }, (_, power) => 10 ** power);

/** The grid on which ranks exchange the fewest rows of factors in an iteration. */
export function chooseGrid(ranks: number, terms: number, documents: number, hasLinks: boolean): Grid {
  const traffic = ([rows, columns]: Grid): number =>
    (rows - 1) * documents + (columns - 1) * terms + (hasLinks ? (rows + columns - 2) * documents : 0);
  return Array.from({ length: ranks }, (_, at): Grid => [at + 1, ranks / (at + 1)])
    .filter(([, columns]) => Number.isInteger(columns))
    .reduce((best, grid) => (traffic(grid) < traffic(best) ? grid : best));
}

/** Where a part begins. PLANC gives the first parts one more each, until the remainder is used up. */
function startOf(size: number, parts: number, part: number): number {
  return part * Math.floor(size / parts) + Math.min(part, size % parts);
}

/** The pieces of the transpose of `matrix`: PLANC has a column for each document, where Skein has a row. */
export function* piecesOfTranspose(matrix: SparseMatrix, [gridRows, gridColumns]: Grid): Iterable<Piece> {
  for (let j = 0; j < gridColumns; j++) {
    const [left, right] = [j, j + 1].map((part) => startOf(matrix.rows, gridColumns, part));
    const next = matrix.offsets.slice(left, right);
    for (let i = 0; i < gridRows; i++) {
      const [top, bottom] = [i, i + 1].map((part) => startOf(matrix.columns, gridRows, part));
      yield { suffix: `${i}_${j}`, chunks: linesOf(matrix, next, { left, top, bottom }) };
    }
  }
}

/** `next` has each document's first entry that is not yet written, and moves on. */
function* linesOf(
  { offsets, indices, values }: SparseMatrix,
  next: Int32Array,
  { left, top, bottom }: Record<'left' | 'top' | 'bottom', number>,
): Iterable<Uint8Array> {
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let size = 0;
  for (let column = 0; column < next.length; column++) {
    let at = next[column];
    for (; at < offsets[left + column + 1] && indices[at] < bottom; at++) {
      if (values[at] > 0) size = writeLine(chunk, size, indices[at] - top, column, values[at]);
      if (size < CHUNK_BYTES - LONGEST_LINE) continue;
      yield chunk.subarray(0, size);
      chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      size = 0;
    }
    next[column] = at;
  }
  yield chunk.subarray(0, size);
}

/** Such as `7 12 250000000e-9`. Digit by digit, since a large corpus has hundreds of millions of lines. */
function writeLine(chunk: Uint8Array, at: number, row: number, column: number, value: number): number {
  const decimals = Math.max(0, DIGITS - 1 - Math.floor(Math.log10(value)));
  at = writeInteger(chunk, at, row);
  chunk[at] = SPACE;
  at = writeInteger(chunk, at + 1, column);
  chunk[at] = SPACE;
  at = writeInteger(chunk, at + 1, Math.round(value * POWERS_OF_TEN[decimals]));
  chunk[at] = EXPONENT;
  chunk[at + 1] = MINUS;
  at = writeInteger(chunk, at + 2, decimals);
  chunk[at] = NEWLINE;
  return at + 1;
}

function writeInteger(chunk: Uint8Array, start: number, value: number): number {
  let end = start + 1;
  while (value >= POWERS_OF_TEN[end - start]) end++;
  for (let at = end - 1, rest = value | 0; at >= start; at--, rest = (rest / 10) | 0)
    chunk[at] = ZERO + (rest % 10);
  return end;
}
