import { SparseBuilder, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Span } from '../../protocol/documents.ts';
import { HashIndex } from './hash-index.ts';
import { OPAQUE, WordScanner } from './scanner.ts';

/** How often each spelling occurs in each document of a batch. */
export interface Bags {
  /** Joined by spaces, which is quick to send and holds on to none of the documents. */
  spellings: string;
  /** documents × spellings, with a row's columns in no order. */
  counts: SparseMatrix;
}

export class BagBuilder {
  readonly #scanner = new WordScanner();
  readonly #index = new HashIndex();
  readonly #spellings: string[] = [];
  readonly #rows = new SparseBuilder();
  /** Of the current document, by spelling. */
  readonly #counts: number[] = [];
  #present: number[] = [];

  /** Each word counts `weight` times. */
  add(text: string, weight = 1): void {
    this.addScanned(text, this.#scanner.scan(text), [], weight);
  }

  /** `removed` ascends. */
  addScanned(text: string, { count, starts, ends, hashes }: WordScanner, removed: Span[], weight = 1): void {
    for (let word = 0, span = 0; word < count; word++) {
      const start = starts[word];
      const length = ends[word] - start;
      while (span < removed.length && removed[span].end <= start) span++;
      if (span < removed.length && removed[span].start <= start) continue;
      if (hashes[word] === OPAQUE) continue;
      const spelling = this.#find(text, start, length, hashes[word]);
      if (this.#counts[spelling] === 0) this.#present.push(spelling);
      this.#counts[spelling] += weight;
    }
  }

  /** The words of `leftOut` are not counted in this document, in just that spelling. */
  endDocument(leftOut = ''): void {
    const { count, starts, ends, hashes } = this.#scanner.scan(leftOut);
    for (let word = 0; word < count; word++) {
      this.#counts[this.#find(leftOut, starts[word], ends[word] - starts[word], hashes[word])] = 0;
    }
    for (const spelling of this.#present) {
      if (this.#counts[spelling] > 0) this.#rows.add(spelling, this.#counts[spelling]);
      this.#counts[spelling] = 0;
    }
    this.#rows.endRow();
    this.#present = [];
  }

  build(): Bags {
    return { spellings: this.#spellings.join(' '), counts: this.#rows.build(this.#spellings.length) };
  }

  #find(text: string, start: number, length: number, hash: number): number {
    // Where two spellings share a hash, the second takes the next one.
    for (; ; hash = (hash + 1) | 0) {
      const id = this.#index.add(hash);
      if (id === this.#spellings.length) {
        this.#spellings.push(text.slice(start, start + length));
        this.#counts.push(0);
        return id;
      }
      if (this.#spellings[id].length === length && text.startsWith(this.#spellings[id], start)) return id;
    }
  }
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
