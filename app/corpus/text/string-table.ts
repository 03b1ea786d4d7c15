import { withRoom } from '../columns.ts';
import { hashText } from './hashing.ts';

/** Some strings of a table, end to end. */
export interface PackedStrings {
  codes: Uint16Array;
  lengths: Uint16Array;
  hashes: Int32Array;
}

export const ABSENT = -1;

/** Numbers short strings from 0. Unlike a Map, it holds millions outside the heap and is filled again at once. */
export class StringTable {
  size = 0;
  #codes = new Uint16Array(1024);
  #offsets = new Int32Array(1024);
  #hashes = new Int32Array(1024);
  /** Numbers, with linear probing. */
  #slots = new Int32Array(0);
  #slotted = 0;

  find(text: string): number {
    if (this.#slotted < this.size || this.size === 0) this.#fillSlots();
    const hash = hashText(text);
    const mask = this.#slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const id = this.#slots[slot];
      if (id === ABSENT || (this.#hashes[id] === hash && this.#holds(id, text))) return id;
    }
  }

  /** Only for a string that it lacks. */
  add(text: string): number {
    const start = this.#reserve(1, text.length);
    for (let at = 0; at < text.length; at++) this.#codes[start + at] = text.charCodeAt(at);
    this.#hashes[this.size] = hashText(text);
    this.#offsets[this.size + 1] = start + text.length;
    return this.size++;
  }

  textOf(id: number): string {
    let text = '';
    for (let at = this.#offsets[id]; at < this.#offsets[id + 1]; at++)
      text += String.fromCharCode(this.#codes[at]);
    return text;
  }

  hashOf(id: number): number {
    return this.#hashes[id];
  }

  /** Those from `first` on. */
  pack(first: number): PackedStrings {
    const offsets = this.#offsets;
    return {
      codes: this.#codes.subarray(offsets[first], offsets[this.size]),
      lengths: new Uint16Array(this.size - first).map(
        (_, at) => offsets[first + at + 1] - offsets[first + at],
      ),
      hashes: this.#hashes.subarray(first, this.size),
    };
  }

  unpack({ codes, lengths, hashes }: PackedStrings): void {
    const start = this.#reserve(lengths.length, codes.length);
    this.#codes.set(codes, start);
    this.#hashes.set(hashes, this.size);
    for (let at = 0; at < lengths.length; at++, this.size++)
      this.#offsets[this.size + 1] = this.#offsets[this.size] + lengths[at];
  }

  /** Returns where the next string starts. */
  #reserve(strings: number, codes: number): number {
    const start = this.#offsets[this.size];
    this.#codes = withRoom(this.#codes, start + codes);
    this.#offsets = withRoom(this.#offsets, this.size + strings + 1);
    this.#hashes = withRoom(this.#hashes, this.size + strings);
    return start;
  }

  #holds(id: number, text: string): boolean {
    const start = this.#offsets[id];
    if (this.#offsets[id + 1] - start !== text.length) return false;
    for (let at = 0; at < text.length; at++)
      if (this.#codes[start + at] !== text.charCodeAt(at)) return false;
    return true;
  }

  #fillSlots(): void {
    if (2 * this.size >= this.#slots.length) {
      this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(3 * this.size + 1024))).fill(ABSENT);
      this.#slotted = 0;
    }
    const [slots, mask] = [this.#slots, this.#slots.length - 1];
    for (; this.#slotted < this.size; this.#slotted++) {
      let slot = this.#hashes[this.#slotted] & mask;
      while (slots[slot] !== ABSENT) slot = (slot + 1) & mask;
      slots[slot] = this.#slotted;
    }
  }
}
