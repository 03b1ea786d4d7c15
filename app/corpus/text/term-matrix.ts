import type { SparseMatrix } from '../../numeric/sparse.ts';
import { withRoom } from '../columns.ts';
import { STEPS } from './term-counter.ts';
import { NO_COLUMN, type PlacedRows } from './vocabulary.ts';

/** documents × kept terms. `lengths` has the number of entries of each row, and a part has under 2^15 rows. */
export function stackRows(
  parts: Iterable<PlacedRows>,
  lengths: Int32Array,
  entryColumns: Uint16Array,
  columns: number,
): SparseMatrix {
  const offsets = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) offsets[row + 1] = offsets[row] + lengths[row];
  // Two numbers of 16 bits make an item: in `packed` a column and its steps, in `byColumn` a row of the part and those.
  const packed = new Int32Array(offsets[lengths.length]);
  const ends = offsets.slice();
  const columnEnds = new Int32Array(columns + 1);
  let byColumn = new Int32Array(0);
  for (const part of parts) {
    // Bucketing by column sorts every row in linear time.
    byColumn = withRoom(byColumn, part.entries.length);
    bucketByColumn(part, countColumns(part, entryColumns, columnEnds), columnEnds, byColumn);
    dealToRows(part.rows, byColumn, columnEnds, packed, ends);
  }
  return unpack(packed, offsets, ends, columns);
}

/** Sets where each column's bucket starts, and returns the column of each of the part's entries. */
function countColumns(
  { rows, offsets, entries, steps }: PlacedRows,
  entryColumns: Uint16Array,
  starts: Int32Array,
): Uint16Array {
  const columns = new Uint16Array(entries.length).fill(NO_COLUMN);
  starts.fill(0);
  for (let index = 0; index < rows.length; index++) {
    if (rows[index] < 0) continue;
    for (let at = offsets[index], end = offsets[index + 1]; at < end; at++)
      if (steps[at] > 0) columns[at] = entryColumns[entries[at]];
  }
  for (let at = 0; at < columns.length; at++) if (columns[at] !== NO_COLUMN) starts[columns[at] + 1]++;
  for (let column = 1; column < starts.length; column++) starts[column] += starts[column - 1];
  return columns;
}

function bucketByColumn(
  { offsets, steps }: PlacedRows,
  columns: Uint16Array,
  next: Int32Array,
  byColumn: Int32Array,
): void {
  for (let index = 0, at = 0; at < columns.length; index++) {
    for (const end = offsets[index + 1]; at < end; at++)
      if (columns[at] !== NO_COLUMN) byColumn[next[columns[at]]++] = (index << 16) | steps[at];
  }
}

function dealToRows(
  rows: Int32Array,
  byColumn: Int32Array,
  columnEnds: Int32Array,
  packed: Int32Array,
  ends: Int32Array,
): void {
  for (let column = 0, at = 0; column < columnEnds.length - 1; column++) {
    for (const end = columnEnds[column]; at < end; at++)
      packed[ends[rows[byColumn[at] >> 16]]++] = (column << 16) | (byColumn[at] & 0xffff);
  }
}

/** In place. It closes the gaps that pruned terms left, and sums the terms that share a column. */
function unpack(packed: Int32Array, offsets: Int32Array, ends: Int32Array, columns: number): SparseMatrix {
  const rows = offsets.length - 1;
  const values = new Float32Array(packed.length);
  let size = 0;
  for (let row = 0; row < rows; row++) {
    let at = offsets[row];
    offsets[row] = size;
    for (let last = -1, end = ends[row]; at < end; at++) {
      const count = (packed[at] & 0xffff) / STEPS;
      const column = packed[at] >>> 16;
      if (column === last) values[size - 1] += count;
      else {
        packed[size] = last = column;
        values[size++] = count;
      }
    }
  }
  offsets[rows] = size;
  return { rows, columns, offsets, indices: packed.subarray(0, size), values: values.subarray(0, size) };
}
