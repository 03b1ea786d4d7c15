import { SparseBuilder, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Span } from '../../protocol/documents.ts';
import { OPAQUE, WordScanner } from './scanner.ts';
import { withRoom } from '../columns.ts';

/** How often each spelling occurs in each document of a batch. */
export interface Bags {
  /** Joined by spaces, which is quick to send and holds on to none of the documents. */
  spellings: string;
  /** documents × spellings, with a row's columns in no order. */
  counts: SparseMatrix;
}

const SPACE = 0x20;
/** The fields of a slot. An empty one has a length of 0. */
const [HASH, LENGTH, START, SPELLING, FIELDS] = [0, 1, 2, 3, 4];

export class BagBuilder {
  readonly #scanner = new WordScanner();
  readonly #rows = new SparseBuilder();
  /** The spellings, each followed by a space, and a table of them with linear probing. */
  #codes = new Uint16Array(1024);
  #length = 0;
  #size = 0;
  #slots = new Int32Array(FIELDS * 1024);
  /** Of the current document, by spelling. */
  readonly #counts: number[] = [];
  #present = new Int32Array(1024);
  #presentCount = 0;

  /** Each word counts `weight` times. */
  add(text: string, weight = 1): void {
    this.addScanned(this.#scanner.scan(text), [], weight);
  }

  /** `removed` ascends. */
  addScanned({ count, codes, starts, ends, hashes }: WordScanner, removed: Span[], weight = 1): void {
    const counts = this.#counts;
    const present = (this.#present = withRoom(this.#present, this.#presentCount + count));
    for (let word = 0, span = 0; word < count; span++) {
      const until = span < removed.length ? removed[span].start : codes.length;
      for (; word < count && starts[word] < until; word++) {
        if (hashes[word] === OPAQUE) continue;
        const spelling = this.#find(codes, starts[word], ends[word] - starts[word], hashes[word]);
        if (counts[spelling] === 0) present[this.#presentCount++] = spelling;
        counts[spelling] += weight;
      }
      while (word < count && starts[word] < removed[span].end) word++;
    }
  }

  /** The words of `leftOut` are not counted in this document, in just that spelling. */
  endDocument(leftOut = ''): void {
    const { count, codes, starts, ends, hashes } = this.#scanner.scan(leftOut);
    const counts = this.#counts;
    for (let word = 0; word < count; word++)
      counts[this.#find(codes, starts[word], ends[word] - starts[word], hashes[word])] = 0;
    for (let at = 0; at < this.#presentCount; at++) {
      const spelling = this.#present[at];
      if (counts[spelling] > 0) this.#rows.add(spelling, counts[spelling]);
      counts[spelling] = 0;
    }
    this.#rows.endRow();
    this.#presentCount = 0;
  }

  build(): Bags {
    const spellings = Buffer.from(this.#codes.buffer).toString(
      'utf16le',
      0,
      2 * Math.max(0, this.#length - 1),
    );
    return { spellings, counts: this.#rows.build(this.#size) };
  }

  #find(codes: Uint16Array, start: number, length: number, hash: number): number {
    const slots = this.#slots;
    const known = this.#codes;
    const mask = slots.length - FIELDS;
    let slot = firstSlot(hash) & mask;
    for (; slots[slot + LENGTH] > 0; slot = (slot + FIELDS) & mask) {
      if (slots[slot + HASH] !== hash || slots[slot + LENGTH] !== length) continue;
      const other = slots[slot + START];
      let at = 0;
      while (at < length && known[other + at] === codes[start + at]) at++;
      if (at === length) return slots[slot + SPELLING];
    }
    return this.#insert(slot, codes, start, length, hash);
  }

  #insert(slot: number, codes: Uint16Array, start: number, length: number, hash: number): number {
    const slots = this.#slots;
    slots[slot + HASH] = hash;
    slots[slot + LENGTH] = length;
    slots[slot + START] = this.#length;
    slots[slot + SPELLING] = this.#size;
    const known = (this.#codes = withRoom(this.#codes, this.#length + length + 1));
    for (let at = 0; at < length; at++) known[this.#length++] = codes[start + at];
    known[this.#length++] = SPACE;
    this.#counts.push(0);
    if (2 * FIELDS * this.#size >= slots.length) this.#grow();
    return this.#size++;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = (this.#slots = new Int32Array(4 * old.length));
    const mask = slots.length - FIELDS;
    for (let from = 0; from < old.length; from += FIELDS) {
      if (old[from + LENGTH] === 0) continue;
      let slot = firstSlot(old[from + HASH]) & mask;
      while (slots[slot + LENGTH] > 0) slot = (slot + FIELDS) & mask;
      for (let field = 0; field < FIELDS; field++) slots[slot + field] = old[from + field];
    }
  }
}

/** The low bits of FNV-1a depend only on the low bits of each letter. */
function firstSlot(hash: number): number {
  return (hash ^ (hash >>> 16)) << 2;
}

export function bagsOf(texts: string[]): Bags {
  const builder = new BagBuilder();
  for (const text of texts) {
    builder.add(text);
    builder.endDocument();
  }
  return builder.build();
}

export function spellingsOf({ spellings }: Bags): string[] {
  return spellings ? spellings.split(' ') : [];
}
