import { type Bags, spellingsOf } from './bags.ts';
import type { Dictionary } from './dictionary.ts';
import { type AttachedTerms, summariseFile, type Weighted, weighFiles } from './file-terms.ts';
import { scramble } from './hashing.ts';
import { LanguageVote } from './lexicon.ts';
import { ABSENT } from './string-table.ts';
import { withRoom } from '../columns.ts';

/** All the words of some documents, before any is pruned. A row has them in the order of its text. */
export interface TermRows {
  offsets: Int32Array;
  /** In the dictionary. */
  entries: Int32Array;
  /** A term's count in `STEPS`, at its first entry in the row. Its other entries have 0. */
  steps: Uint16Array;
}

/** Counts are kept in sixteenths. */
export const STEPS = 16;
const MAX_STEPS = 0xffff;
const UNREAD = -2;

/** Turns bags of spellings into counts of terms. A document's depend on no other's. */
export class TermCounter {
  readonly #dictionary: Dictionary;
  /** By term: 1 + the place in the current document that holds its count, or 0. */
  #places = new Int32Array(0);
  /** The current document, by place. */
  readonly #entries: number[] = [];
  readonly #terms: number[] = [];
  readonly #counts: number[] = [];
  #size = 0;

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  /** Each file's strongest terms, which count only once `count` is given them. */
  readFiles(bags: Bags): Weighted[][] {
    const readRow = this.#readerOf(bags);
    return Array.from({ length: bags.counts.rows }, (_, row) => {
      readRow(row);
      const counts = this.#entries
        .slice(0, this.#size)
        .map((entry, at): Weighted => [entry, this.#counts[at]]);
      return summariseFile(counts.filter(([, count]) => count > 0));
    });
  }

  /** `filesOf` takes a row of this batch. A digest tells a row's stems and counts, however they are numbered. */
  count(bags: Bags, filesOf?: (row: number) => AttachedTerms[]): TermRows & { digests: Int32Array } {
    const dictionary = this.#dictionary;
    const readRow = this.#readerOf(bags);
    const { rows, indices } = bags.counts;
    const [offsets, digests] = [new Int32Array(rows + 1), new Int32Array(rows)];
    let [entries, steps, size] = [new Int32Array(indices.length), new Uint16Array(indices.length), 0];
    for (let row = 0; row < rows; row++) {
      readRow(row);
      const files = filesOf?.(row) ?? [];
      if (files.length > 0)
        for (const [entry, count] of weighFiles(files, this.#counts.slice(0, this.#size), dictionary))
          this.#add(entry, dictionary.termOf(entry), count, false);
      entries = withRoom(entries, size + this.#size);
      steps = withRoom(steps, size + this.#size);
      let digest = 0;
      for (let at = 0; at < this.#size; at++, size++) {
        entries[size] = this.#entries[at];
        steps[size] = Math.min(Math.ceil(Math.fround(this.#counts[at]) * STEPS), MAX_STEPS);
        digest = (digest + scramble(dictionary.stems.hashOf(this.#terms[at]) + steps[size])) | 0;
      }
      digests[row] = digest;
      offsets[row + 1] = size;
    }
    return { offsets, entries: entries.subarray(0, size), steps: steps.subarray(0, size), digests };
  }

  /** The reader makes a row the current document. */
  #readerOf(bags: Bags): (row: number) => void {
    const dictionary = this.#dictionary;
    const { offsets, indices, values } = bags.counts;
    const spellings = spellingsOf(bags);
    const vote = new LanguageVote(spellings, dictionary.wording.language);
    /** By language and spelling: its entry, and then its term. */
    const readings: Int32Array[] = [];
    return (row) => {
      for (; this.#size > 0; this.#size--) this.#places[this.#terms[this.#size - 1]] = 0;
      const language = vote.among(indices, offsets[row], offsets[row + 1]);
      const read = (readings[language] ??= new Int32Array(2 * spellings.length).fill(UNREAD));
      for (let at = offsets[row]; at < offsets[row + 1]; at++) {
        const spelling = indices[at];
        let entry = read[2 * spelling];
        if (entry === UNREAD) entry = read[2 * spelling] = dictionary.enter(spellings[spelling], language);
        if (entry === ABSENT) continue;
        if (read[2 * spelling + 1] === UNREAD) read[2 * spelling + 1] = dictionary.termOf(entry);
        this.#add(entry, read[2 * spelling + 1], values[at], true);
      }
    };
  }

  /** A term's further spellings in the document's own text are listed, since they have a say in how it is shown. */
  #add(entry: number, term: number, count: number, isOwn: boolean): void {
    if (term >= this.#places.length) this.#places = withRoom(this.#places, term + 1);
    const place = this.#places[term];
    if (place > 0) this.#counts[place - 1] += count;
    else this.#places[term] = this.#size + 1;
    if (place > 0 && !isOwn) return;
    this.#entries[this.#size] = entry;
    this.#terms[this.#size] = term;
    this.#counts[this.#size++] = place > 0 ? 0 : count;
  }
}
