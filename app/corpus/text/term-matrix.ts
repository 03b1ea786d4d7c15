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
  const rows = lengths.length;
  const offsets = new Int32Array(rows + 1);
  for (let row = 0; row < rows; row++) offsets[row + 1] = offsets[row] + lengths[row];
  const [indices, values] = [new Int32Array(offsets[rows]), new Float32Array(offsets[rows])];
  const ends = offsets.slice();
  const columnEnds = new Int32Array(columns + 1);
  let byColumn = new Int32Array(0);
  for (const part of parts) {
    // Bucketing by column sorts every row in linear time.
    byColumn = withRoom(byColumn, part.entries.length);
    bucketByColumn(part, entryColumns, columnEnds, byColumn);
    for (let column = 0, at = 0; column < columns; column++) {
      for (; at < columnEnds[column]; at++) {
        const row = part.rows[byColumn[at] >> 16];
        if (ends[row] === offsets[row] || indices[ends[row] - 1] !== column) indices[ends[row]++] = column;
        values[ends[row] - 1] += (byColumn[at] & 0xffff) / STEPS;
      }
    }
  }
  let size = 0;
  for (let row = 0; row < rows; row++) {
    const start = offsets[row];
    offsets[row] = size;
    for (let at = start; at < ends[row]; at++, size++) {
      indices[size] = indices[at];
      values[size] = values[at];
    }
  }
  offsets[rows] = size;
  return { rows, columns, offsets, indices: indices.subarray(0, size), values: values.subarray(0, size) };
}

/** Each item of `byColumn` is a row of the part and its steps, 16 bits each. */
function bucketByColumn(
  { rows, offsets, entries, steps }: PlacedRows,
  entryColumns: Uint16Array,
  columnEnds: Int32Array,
  byColumn: Int32Array,
): void {
  columnEnds.fill(0);
  for (let index = 0; index < rows.length; index++) {
    if (rows[index] < 0) continue;
    for (let at = offsets[index]; at < offsets[index + 1]; at++) {
      const column = entryColumns[entries[at]];
      if (column !== NO_COLUMN && steps[at] > 0) columnEnds[column + 1]++;
    }
  }
  for (let column = 1; column < columnEnds.length; column++) columnEnds[column] += columnEnds[column - 1];
  for (let index = 0; index < rows.length; index++) {
    if (rows[index] < 0) continue;
    for (let at = offsets[index]; at < offsets[index + 1]; at++) {
      const column = entryColumns[entries[at]];
      if (column !== NO_COLUMN && steps[at] > 0) byColumn[columnEnds[column]++] = (index << 16) | steps[at];
    }
  }
}
