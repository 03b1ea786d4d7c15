// A sparse matrix as the product kernel reads it. Columns are cut into strips, so that the rows of the dense
// operand that one strip needs stay in cache. Within a strip, a segment is the entries of one row; rows without
// any are not listed, so the cost stays linear in the entries however many strips there are.

import type { Block } from './block.ts';
import type { SparseMatrix } from './sparse.ts';
import type { Workspace } from './workspace.ts';

const CACHE_BYTES = 768 << 10;
/** Shorter segments cost more in loop overhead than the cache saves. */
const MIN_SEGMENT_ENTRIES = 8;
/** Columns are 16-bit numbers within their strip. */
const MAX_STRIP_COLUMNS = 65_536;
const CHUNK_ENTRIES = 16_384;

interface Strip {
  firstColumn: number;
  /** Segment to its first entry, with one more at the end. */
  starts: Int32Array;
  /** Segment to its row. */
  rows: Int32Array;
  columns: Uint16Array;
  values: Float32Array;
}

export class StripMatrix {
  readonly rows: number;
  private readonly strips: Strip[];

  /** `width` is the number of columns of the blocks that it will multiply; any other works, less fast. */
  constructor(workspace: Workspace, matrix: SparseMatrix, width: number) {
    const stripColumns = chooseStripColumns(matrix, width);
    this.rows = matrix.rows;
    this.strips = allocateStrips(workspace, matrix, stripColumns);
    fillStrips(this.strips, matrix, stripColumns);
  }

  addProduct(out: Block, operand: Block, scale: number): void {
    const { pitch, workspace } = out;
    for (const { firstColumn, starts, rows, columns, values } of this.strips) {
      const arrays = [starts, rows, columns, values].map((array) => array.byteOffset);
      const source = operand.address + firstColumn * pitch;
      const chunking = { items: values.length, grain: CHUNK_ENTRIES };
      workspace.run('addProduct', chunking, pitch, out.address, scale, source, rows.length, ...arrays);
    }
  }
}

function chooseStripColumns({ rows, columns, offsets }: SparseMatrix, width: number): number {
  const forCache = Math.ceil((columns * width * 4) / CACHE_BYTES);
  const affordable = Math.floor(offsets[rows] / Math.max(1, rows) / MIN_SEGMENT_ENTRIES);
  return Math.max(
    1,
    Math.min(MAX_STRIP_COLUMNS, Math.ceil(columns / Math.max(1, Math.min(forCache, affordable)))),
  );
}

function allocateStrips(workspace: Workspace, matrix: SparseMatrix, stripColumns: number): Strip[] {
  const { offsets, indices } = matrix;
  const entries = new Int32Array(Math.ceil(matrix.columns / stripColumns));
  const segments = new Int32Array(entries.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = offsets[row], end = offsets[row + 1]; at < end;) {
      const strip = (indices[at] / stripColumns) | 0;
      const start = at;
      while (at < end && indices[at] < (strip + 1) * stripColumns) at++;
      entries[strip] += at - start;
      segments[strip]++;
    }
  }
  return Array.from(entries, (size, strip) => {
    const count = segments[strip];
    const [starts, rows, columns, values] = [4 * count + 4, 4 * count, 2 * size, 4 * size].map((bytes) =>
      workspace.allocate(bytes),
    );
    const { buffer } = workspace;
    return {
      firstColumn: strip * stripColumns,
      starts: new Int32Array(buffer, starts, count + 1).fill(0, 0, 1),
      rows: new Int32Array(buffer, rows, count),
      columns: new Uint16Array(buffer, columns, size),
      values: new Float32Array(buffer, values, size),
    };
  });
}

function fillStrips(strips: Strip[], matrix: SparseMatrix, stripColumns: number): void {
  const { offsets, indices, values: source } = matrix;
  const filled = new Int32Array(strips.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = offsets[row], end = offsets[row + 1]; at < end;) {
      const strip = (indices[at] / stripColumns) | 0;
      const { firstColumn, starts, rows, columns, values } = strips[strip];
      const segment = filled[strip]++;
      let entry = starts[segment];
      for (; at < end && indices[at] < firstColumn + stripColumns; at++, entry++) {
        columns[entry] = indices[at] - firstColumn;
        values[entry] = source[at];
      }
      rows[segment] = row;
      starts[segment + 1] = entry;
    }
  }
}
