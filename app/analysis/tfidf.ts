import { columnCounts, type SparseMatrix, unitRows } from '../numeric/sparse.ts';

/** ln(n / df) for each word of a documents × words matrix, and 0 for a word that never occurs. */
export function inverseDocumentFrequencies(counts: SparseMatrix): Float32Array {
  const idf = new Float32Array(columnCounts(counts));
  for (let word = 0; word < idf.length; word++)
    if (idf[word] > 0) idf[word] = Math.log(counts.rows / idf[word]);
  return idf;
}

/**
 * (1 + ln tf) · idf, with documents of unit length, on the pattern of `counts`.
 * Pass the corpus's `idf` to weigh new texts as the corpus was weighed.
 */
export function tfidf(counts: SparseMatrix, idf = inverseDocumentFrequencies(counts)): SparseMatrix {
  const values = new Float32Array(counts.offsets[counts.rows]);
  for (let at = 0; at < values.length; at++) {
    const count = counts.values[at];
    values[at] = (count > 1 ? 1 + Math.log(count) : count) * idf[counts.indices[at]];
  }
  return unitRows({ ...counts, values });
}
