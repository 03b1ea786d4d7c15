import { SparseBuilder, type SparseMatrix, sumRepeats } from '../../numeric/sparse.ts';
import type { Bags } from './bags.ts';
import { type AttachedTerms, type FileTerms, summariseFile, weighFiles } from './file-terms.ts';
import { foldCase } from './languages.ts';
import { Lexicon, NO_TERM, type Spelling, type Wording } from './lexicon.ts';

export interface TermMatrix {
  /** documents × terms */
  counts: SparseMatrix;
  /** Stems, sorted. */
  terms: string[];
  /** The commonest spelling of each. */
  words: string[];
}

/** Below 2^16, so that a column and its count sort as one 32-bit number. */
export const MAX_TERMS = 50_000;
const MAX_STEPS = 0xffff;
/** Counts are kept in sixteenths. */
const STEPS = 16;
/** A smaller corpus keeps even the words that only one document has. */
const PRUNED_FROM = 50;
/** A word is shown with capitals, as a name or an abbreviation, only if this share of its uses has them. */
const CAPITALISED_SHARE = 0.8;

/** Takes the bags of a corpus in order, and then prunes its vocabulary. */
export class TermCounter {
  readonly #lexicon: Lexicon;
  /** documents × all terms, with a row's columns in no order. */
  readonly #batches: SparseMatrix[] = [];
  /** By term: the documents that have it, its spellings, and its count in the current document. */
  readonly #frequencies: number[] = [];
  readonly #spellings: Spelling[][] = [];
  readonly #counts: number[] = [];

  constructor(wording: Wording) {
    this.#lexicon = new Lexicon(wording);
  }

  /** The terms of attached files, which count only once `add` is given them. */
  readFiles(bags: Bags): FileTerms[] {
    const spellings = this.#lexicon.spellingsOf(bags);
    return Array.from({ length: bags.counts.rows }, (_, row) => {
      const present = this.#countRow(spellings, bags, row);
      const counts = new Map(present.map((term) => [term, this.#counts[term]]));
      for (const term of present) this.#counts[term] = 0;
      return summariseFile(counts);
    });
  }

  /** `filesOf` takes a row of this batch. */
  add(bags: Bags, filesOf?: (row: number) => AttachedTerms[]): void {
    const spellings = this.#lexicon.spellingsOf(bags);
    const batch = new SparseBuilder();
    for (let row = 0; row < bags.counts.rows; row++) {
      const present = this.#countRow(spellings, bags, row);
      const files = filesOf?.(row) ?? [];
      if (files.length > 0) {
        const own = present.map((term) => this.#counts[term]);
        for (const [term, count] of weighFiles(files, own)) this.#count(term, count, present);
      }
      for (const term of present) {
        batch.add(term, this.#counts[term]);
        this.#counts[term] = 0;
        this.#frequencies[term]++;
      }
      batch.endRow();
    }
    this.#batches.push(batch.build(this.#counts.length));
  }

  build(): TermMatrix {
    const { stems } = this.#lexicon;
    const documents = this.#batches.reduce((sum, { rows }) => sum + rows, 0);
    // Where two languages stem one word differently, the rarer stem joins the commoner.
    const byWord = Map.groupBy(prune(this.#frequencies, documents), (term) => foldCase(this.#wordOf(term)));
    const columns = [...byWord.values()].sort(([a], [b]) => (stems[a] < stems[b] ? -1 : 1));
    return {
      counts: this.#stack(columns, documents),
      terms: columns.map(([term]) => stems[term]),
      words: columns.map(([term]) => this.#wordOf(term)),
    };
  }

  /** Leaves the counts in `#counts`, and gives the terms that have one. */
  #countRow(spellings: Spelling[], bags: Bags, row: number): number[] {
    const { offsets, indices, values } = bags.counts;
    const language = this.#lexicon.languageOf(spellings, bags, row);
    const present: number[] = [];
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const term = this.#use(spellings[indices[at]], language);
      if (term !== NO_TERM) this.#count(term, values[at], present);
    }
    return present;
  }

  #count(term: number, count: number, present: number[]): void {
    if (this.#counts[term] === 0) present.push(term);
    this.#counts[term] += count;
  }

  #wordOf(term: number): string {
    return commonestSpelling(this.#spellings[term]);
  }

  #use(spelling: Spelling, language: number): number {
    const known = spelling.term;
    const term = this.#lexicon.termOf(spelling, language);
    if (term === NO_TERM) return term;
    if (term === this.#counts.length) {
      this.#counts.push(0);
      this.#frequencies.push(0);
      this.#spellings.push([spelling]);
    } else if (spelling.uses === 0 || (term !== known && !this.#spellings[term].includes(spelling))) {
      this.#spellings[term].push(spelling);
    }
    spelling.uses++;
    return term;
  }

  /** One matrix of the kept terms. Each batch is let go once it is copied. */
  #stack(columns: number[][], rows: number): SparseMatrix {
    const columnOf = new Int32Array(this.#frequencies.length).fill(-1);
    columns.forEach((terms, column) => terms.forEach((term) => (columnOf[term] = column)));
    const offsets = new Int32Array(rows + 1);
    const packed = new Uint32Array(columns.flat().reduce((sum, term) => sum + this.#frequencies[term], 0));
    let [size, done] = [0, 0];
    for (let batch; (batch = this.#batches.shift());) {
      for (let row = 0; row < batch.rows; row++) {
        for (let at = batch.offsets[row]; at < batch.offsets[row + 1]; at++) {
          const column = columnOf[batch.indices[at]];
          if (column >= 0)
            packed[size++] = (column << 16) | Math.min(Math.ceil(batch.values[at] * STEPS), MAX_STEPS);
        }
        packed.subarray(offsets[done], size).sort();
        offsets[++done] = size;
      }
    }
    const values = new Float32Array(size);
    for (let at = 0; at < size; at++) {
      values[at] = (packed[at] & MAX_STEPS) / STEPS;
      packed[at] >>>= 16;
    }
    return sumRepeats({
      rows,
      columns: columns.length,
      offsets,
      indices: new Int32Array(packed.buffer),
      values,
    });
  }
}

/** How many documents must have a term for it to be kept. */
export function leastFrequency(frequencies: number[] | Int32Array, documents: number): number {
  return documents >= PRUNED_FROM && frequencies.some((frequency) => frequency > 1) ? 2 : 1;
}

/** The terms that documents share, the commonest first. */
function prune(frequencies: number[], documents: number): number[] {
  const fewest = leastFrequency(frequencies, documents);
  return [...frequencies.keys()]
    .filter((term) => frequencies[term] >= fewest)
    .sort((a, b) => frequencies[b] - frequencies[a])
    .slice(0, MAX_TERMS);
}

function commonestSpelling(spellings: Spelling[]): string {
  const usesOf = (group: Spelling[]): number => group.reduce((sum, { uses }) => sum + uses, 0);
  const [casings] = [...Map.groupBy(spellings, ({ word }) => word).values()].sort(
    (a, b) => usesOf(b) - usesOf(a),
  );
  const capitalised = casings.filter(({ text, word }) => text !== word).sort((a, b) => b.uses - a.uses);
  return usesOf(capitalised) >= CAPITALISED_SHARE * usesOf(casings) ? capitalised[0].text : casings[0].word;
}
