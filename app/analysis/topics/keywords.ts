import { topIndices } from '../../numeric/ranking.ts';
import { columnCounts, type SparseMatrix } from '../../numeric/sparse.ts';

export interface MarkingTerm {
  term: number;
  /** Of the node's documents that have it. */
  share: number;
}

/** Gives the terms that best mark some rows of `counts`, by the F1 between those rows and the rows that have the term. */
export function termRanker(counts: SparseMatrix, most: number): (rows: number[]) => MarkingTerm[] {
  const frequencies = columnCounts(counts);
  const shared = new Int32Array(counts.columns);
  return (rows) => {
    const terms: number[] = [];
    for (const row of rows)
      for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++)
        if (shared[counts.indices[at]]++ === 0) terms.push(counts.indices[at]);
    const fits = terms.map((term) => shared[term] / (rows.length + frequencies[term]));
    const best = topIndices(fits, most).map((at) => ({
      term: terms[at],
      share: shared[terms[at]] / rows.length,
    }));
    for (const term of terms) shared[term] = 0;
    return best;
  };
}
