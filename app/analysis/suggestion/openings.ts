// The order of a text's words, which its counts have lost. A text begins with its title and its gist, and two words
// in a row say more than each alone.

import { SparseBuilder, type SparseMatrix, sumRepeats, transpose } from '../../numeric/sparse.ts';
import { inverseDocumentFrequencies, tfidf } from '../tfidf.ts';
import { sumRows, vectorAt } from './vectors.ts';

/** The hashes of a text's first stems, in order. */
export type Opening = Int32Array;

const VIEWS = {
  title: (opening: Opening): Int32Array => opening.subarray(0, 8),
  gist: (opening: Opening): Int32Array => opening.subarray(0, 60),
  phrases: (opening: Opening): Int32Array =>
    opening.subarray(1).map((stem, at) => Math.imul(opening[at], 0x9e3779b1) + stem),
};
export type View = keyof typeof VIEWS;

/** The documents in one view, arranged for comparing a text with them. */
export interface ViewIndex {
  /** documents × hashed columns, with rows of unit length. */
  text: SparseMatrix;
  cosinesWith(opening: Opening): Float32Array;
}

const STEMS = { most: 400, fewest: 20, inAll: 6_000_000 };
const COLUMNS = { perDocument: 256, most: 2 ** 21 };

/** How many stems an opening has: fewer in a large corpus, to keep memory in bounds. */
export function openingLength(documents: number): number {
  return Math.max(STEMS.fewest, Math.min(STEMS.most, Math.floor(STEMS.inAll / documents)));
}

export function indexView(openings: Opening[], view: View): ViewIndex {
  const columns = Math.min(COLUMNS.most, COLUMNS.perDocument * openings.length) + 1;
  const count = (texts: Opening[]): SparseMatrix => {
    const builder = new SparseBuilder();
    for (const opening of texts) {
      const found = VIEWS[view](opening).map((hash) => (hash >>> 0) % columns);
      for (const column of found.sort()) builder.add(column, 1);
      builder.endRow();
    }
    return sumRepeats(builder.build(columns));
  };
  const counts = count(openings);
  const idf = inverseDocumentFrequencies(counts);
  const text = tfidf(counts, idf);
  const postings = transpose(text);
  return { text, cosinesWith: (opening) => sumRows(postings, vectorAt(tfidf(count([opening]), idf), 0)) };
}

/** For storing. */
export function packOpenings(openings: Opening[]): { stems: Int32Array; ends: Int32Array } {
  let end = 0;
  const ends = Int32Array.from(openings, ({ length }) => (end += length));
  const stems = new Int32Array(end);
  openings.forEach((opening, row) => stems.set(opening, ends[row] - opening.length));
  return { stems, ends };
}

export function unpackOpenings(stems: Int32Array, ends: Int32Array): Opening[] {
  return Array.from(ends, (end, row) => stems.subarray(row > 0 ? ends[row - 1] : 0, end));
}
