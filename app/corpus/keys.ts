// Keys stand for strings that are only ever compared. With 53 bits, two million of them hold a false match once
// in 4,000 corpora.

import type { Lists } from './columns.ts';
import type { DisjointSets } from './disjoint-sets.ts';
import { extendHash, HASH_SEED, scramble } from './text/hashing.ts';

export const NO_KEY = 0;
export const NO_ROW = -1;

type Keys = Float64Array | Int32Array;

export function keyOf(text: string): number {
  let [low, high] = [HASH_SEED, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = extendHash(low, code);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  return packKey(low, high);
}

export function combineKeys(a: number, b: number): number {
  return packKey(scramble(a | 0) ^ b, scramble((a / 2 ** 21) | 0) ^ (b / 2 ** 21));
}

function packKey(low: number, high: number): number {
  return (scramble(high) >>> 11) * 2 ** 32 + (scramble(low ^ high) >>> 0 || 1);
}

/** Finds the first row that has a key, in a fraction of a Map's time and memory. */
export class RowsByKey {
  /** For each row, the first with its key, or `NO_ROW` where it has none. */
  readonly firsts: Int32Array;
  readonly #keys: Keys;
  /** Rows + 1, with linear probing. */
  readonly #slots: Int32Array;

  constructor(keys: Keys) {
    this.#keys = keys;
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * keys.length + 2)));
    this.firsts = new Int32Array(keys.length).fill(NO_ROW);
    for (let row = 0; row < keys.length; row++) {
      if (keys[row] === NO_KEY) continue;
      const slot = this.#find(keys[row]);
      if (this.#slots[slot] === 0) this.#slots[slot] = row + 1;
      this.firsts[row] = this.#slots[slot] - 1;
    }
  }

  /** `NO_ROW` where none has it. */
  first(key: number): number {
    return this.#slots[this.#find(key)] - 1;
  }

  #find(key: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = key & mask;
    while (slots[slot] !== 0 && this.#keys[slots[slot] - 1] !== key) slot = (slot + 1) & mask;
    return slot;
  }
}

export function joinOnKeys(sets: DisjointSets, keys: Keys): void {
  const { firsts } = new RowsByKey(keys);
  for (let row = 0; row < firsts.length; row++) if (firsts[row] !== NO_ROW) sets.join(firsts[row], row);
}

/** The rows of each key that two or more have, ascending, in order of first sight. */
export function* groupByKey(keys: Keys): Generator<Int32Array> {
  const { offsets, values } = rowsOfFirsts(new RowsByKey(keys).firsts);
  for (let first = 0; first < keys.length; first++)
    if (offsets[first + 1] - offsets[first] > 1) yield values.subarray(offsets[first], offsets[first + 1]);
}

function rowsOfFirsts(firsts: Int32Array): Lists<Int32Array> {
  const offsets = new Int32Array(firsts.length + 1);
  for (let row = 0; row < firsts.length; row++) if (firsts[row] !== NO_ROW) offsets[firsts[row] + 1]++;
  for (let row = 0; row < firsts.length; row++) offsets[row + 1] += offsets[row];
  const [next, values] = [offsets.slice(), new Int32Array(offsets[firsts.length])];
  for (let row = 0; row < firsts.length; row++) if (firsts[row] !== NO_ROW) values[next[firsts[row]]++] = row;
  return { offsets, values };
}
