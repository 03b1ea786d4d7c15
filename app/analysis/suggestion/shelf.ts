import { columnCounts, rowSums, type SparseMatrix, transpose, undirected } from '../../numeric/sparse.ts';
import type { Steps } from '../steps.ts';
import { inverseDocumentFrequencies, tfidf } from '../tfidf.ts';
import { type SparseVector, sumRows } from './vectors.ts';

/** The documents that can be suggested. */
export interface Collection {
  /** documents × terms */
  counts: SparseMatrix;
  /** documents × documents: the row cites the column. */
  citations: SparseMatrix;
  /** Milliseconds since 1970, or NaN. */
  dates: Float64Array;
  /** Each document's thread or family. */
  groups: Int32Array;
}

/** A collection arranged for looking texts up in it. */
export interface Shelf extends Collection {
  idf: Float32Array;
  /** documents × terms, with rows of unit length. */
  text: SparseMatrix;
  /** terms × documents: the transpose of `text`. */
  postings: SparseMatrix;
  /** The citations in both directions. */
  links: SparseMatrix;
  degrees: Float64Array;
  timesCited: Int32Array;
}

export function* shelve({ counts, citations, dates, groups }: Collection): Steps<Shelf> {
  const progress = { stage: 'Indexing the words' };
  yield progress;
  const idf = inverseDocumentFrequencies(counts);
  const text = tfidf(counts, idf);
  yield progress;
  const postings = transpose(text);
  yield progress;
  const links = undirected(citations);
  const [degrees, timesCited] = [rowSums(links), columnCounts(citations)];
  return { counts, citations, dates, groups, idf, text, postings, links, degrees, timesCited };
}

/** Of every document with a text of unit length. */
export function cosines({ postings }: Shelf, text: SparseVector): Float32Array {
  return sumRows(postings, text);
}

/** The talk's naive baseline: how many different words each document shares with the text. */
export function countSharedWords({ postings }: Shelf, text: SparseVector): Float32Array {
  const { columns, offsets, indices } = postings;
  const counts = new Float32Array(columns);
  for (const term of text.indices)
    for (let at = offsets[term]; at < offsets[term + 1]; at++) counts[indices[at]]++;
  return counts;
}
