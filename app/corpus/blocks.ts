import { type Lists, markedRows } from './columns.ts';
import { DisjointSets } from './disjoint-sets.ts';
import { NO_ROW, RowsByKey } from './keys.ts';

/**
 * Rows that share a key, even through others, are one block. Where only such rows bear on each other, a change is
 * followed by working out its blocks again. A false match of keys only makes a block larger.
 */
export class Blocks {
  readonly #index: RowsByKey;
  readonly #rowOfKey: Int32Array;
  readonly #roots: Int32Array;
  /** By root. */
  readonly #touched: Uint8Array;
  readonly #taken: Uint8Array;

  constructor({ offsets, values }: Lists<Int32Array>) {
    const rows = offsets.length - 1;
    const sets = new DisjointSets(rows);
    const { firsts } = (this.#index = new RowsByKey(values));
    this.#rowOfKey = new Int32Array(values.length);
    for (let row = 0; row < rows; row++) {
      for (let at = offsets[row]; at < offsets[row + 1]; at++) {
        this.#rowOfKey[at] = row;
        if (firsts[at] !== at && firsts[at] !== NO_ROW) sets.join(this.#rowOfKey[firsts[at]], row);
      }
    }
    this.#roots = sets.roots();
    this.#touched = new Uint8Array(rows);
    this.#taken = new Uint8Array(rows);
  }

  touch(row: number): void {
    this.#touched[this.#roots[row]] = 1;
  }

  touchKey(key: number): void {
    const first = this.#index.first(key | 0);
    if (first !== NO_ROW) this.touch(this.#rowOfKey[first]);
  }

  /** The rows of the touched blocks that were not taken before, ascending. */
  take(): Int32Array {
    const rows = markedRows(this.#taken.map((taken, row) => this.#touched[this.#roots[row]] & ~taken));
    for (const row of rows) this.#taken[row] = 1;
    return rows;
  }

  /** Those of some whole blocks that are not alone in theirs. */
  withCompany(rows: Int32Array): Int32Array {
    const isShared = new Uint8Array(this.#roots.length);
    for (const row of rows) if (this.#roots[row] !== row) isShared[this.#roots[row]] = 1;
    return rows.filter((row) => isShared[this.#roots[row]]);
  }
}
