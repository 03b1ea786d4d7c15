import { addSparse, type SparseMatrix, transpose } from '../../numeric/sparse.ts';
import { inverseDocumentFrequencies, tfidf } from '../tfidf.ts';
import { type SparseVector, sumRows } from './vectors.ts';

/** The documents that can be suggested. */
interface Collection {
  /** documents × terms */
  counts: SparseMatrix;
  /** documents × documents: the row cites the column. */
  citations: SparseMatrix;
  /** Each document's thread or family. */
  groups: Int32Array;
  /** NaN where unknown. */
  dates: Float64Array;
}

/** A collection arranged for looking texts up in it. */
export interface TfidfIndex extends Collection {
  idf: Float32Array;
  /** documents × terms, with rows of unit length. */
  text: SparseMatrix;
  /** terms × documents: the transpose of `text`. */
  postings: SparseMatrix;
  /** The transpose of `citations`. */
  citers: SparseMatrix;
  /** The citations in both directions. Like the other two, it holds only ones. */
  links: SparseMatrix;
}

export function buildTfidfIndex({ counts, groups, dates, ...collection }: Collection): TfidfIndex {
  const idf = inverseDocumentFrequencies(counts);
  const text = tfidf(counts, idf);
  const citations = ones(collection.citations);
  const citers = transpose(citations);
  const links = ones(addSparse(citations, citers));
  return { counts, groups, dates, idf, text, postings: transpose(text), citations, citers, links };
}

function ones(pattern: SparseMatrix): SparseMatrix {
  return { ...pattern, values: new Float32Array(pattern.values.length).fill(1) };
}

/** Of every document with a text of unit length. */
export function cosinesWith({ postings }: TfidfIndex, text: SparseVector): Float32Array {
  return sumRows(postings, text);
}

/** Du 2018's naive baseline: how many different words each document shares with the text. */
export function countSharedWords({ postings }: TfidfIndex, text: SparseVector): Float32Array {
  const { columns, offsets, indices } = postings;
  const counts = new Float32Array(columns);
  for (const term of text.indices)
    for (let at = offsets[term]; at < offsets[term + 1]; at++) counts[indices[at]]++;
  return counts;
}
