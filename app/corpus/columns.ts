// One value, or one list, for each document, in typed arrays: millions of objects would not fit the heap.

export type Column = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

type ColumnType<Values> = new (length: number) => Values;

/** A list for each row. */
export interface Lists<Values extends Column> {
  /** rows + 1 offsets into `values`. */
  offsets: Int32Array;
  values: Values;
}

export function noLists<Values extends Column>(Type: ColumnType<Values>): Lists<Values> {
  return { offsets: new Int32Array(1), values: new Type(0) };
}

/** Collects a column of unknown length. */
export class ColumnBuilder<Values extends Column> {
  length = 0;
  #values: Values;

  constructor(Type: ColumnType<Values>) {
    this.#values = new Type(64);
  }

  push(value: number): void {
    if (this.length === this.#values.length) this.#values = resized(this.#values, 2 * this.length);
    this.#values[this.length++] = value;
  }

  build(): Values {
    return resized(this.#values, this.length);
  }
}

export class ListsBuilder<Values extends Column> extends ColumnBuilder<Values> {
  readonly #ends = new ColumnBuilder(Int32Array);

  endRow(): void {
    this.#ends.push(this.length);
  }

  buildLists(): Lists<Values> {
    const offsets = new Int32Array(this.#ends.length + 1);
    offsets.set(this.#ends.build(), 1);
    return { offsets, values: this.build() };
  }
}

/** A copy, cut short or filled up. */
export function resized<Values extends Column>(column: Values, length: number, filler = 0): Values {
  const copy = new (column.constructor as ColumnType<Values>)(length);
  copy.set(column.subarray(0, length));
  if (filler !== 0) copy.fill(filler, column.length);
  return copy;
}

/** The column itself if it has room for `length` values, or else a longer copy. */
export function withRoom<Values extends Column>(column: Values, length: number): Values {
  return length <= column.length ? column : resized(column, Math.max(length, 2 * column.length));
}

/** `earlier`, with the values of `fresh` at `rows`. Those ascend, and may go on past its end. */
export function spliceColumn<Values extends Column>(
  earlier: Values,
  fresh: Values,
  rows: Int32Array,
): Values {
  const column = resized(earlier, Math.max(earlier.length, (rows.at(-1) ?? -1) + 1));
  rows.forEach((row, at) => (column[row] = fresh[at]));
  return column;
}

/** As `spliceColumn`. The rows past the end of `earlier` leave no gap. */
export function spliceLists<Values extends Column>(
  earlier: Lists<Values>,
  fresh: Lists<Values>,
  rows: Int32Array,
): Lists<Values> {
  const known = earlier.offsets.length - 1;
  const offsets = new Int32Array(Math.max(known, (rows.at(-1) ?? -1) + 1) + 1);
  const Type = earlier.values.constructor as ColumnType<Values>;
  const values = new Type(earlier.values.length + fresh.values.length);
  let done = 0;
  const copy = (from: Lists<Values>, start: number, end: number): void => {
    if (start >= end) return;
    const shift = offsets[done] - from.offsets[start];
    values.set(from.values.subarray(from.offsets[start], from.offsets[end]), offsets[done]);
    for (let row = start; row < end; row++) offsets[++done] = from.offsets[row + 1] + shift;
  };
  rows.forEach((row, at) => {
    copy(earlier, done, row);
    copy(fresh, at, at + 1);
  });
  copy(earlier, done, known);
  return { offsets, values: values.subarray(0, offsets[done]) as Values };
}

/** The rows that are not 0. */
export function markedRows(marks: Uint8Array): Int32Array {
  const rows = new ColumnBuilder(Int32Array);
  for (let row = 0; row < marks.length; row++) if (marks[row] !== 0) rows.push(row);
  return rows.build();
}
