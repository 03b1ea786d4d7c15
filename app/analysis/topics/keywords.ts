import { topIndices } from '../../numeric/ranking.ts';
import { columnCounts, type SparseMatrix } from '../../numeric/sparse.ts';

export interface MarkingTerm {
  term: number;
  /** Of the node's documents that have it. */
  share: number;
  /** The F1 between the node's documents and those that have the term. */
  fit: number;
}

/** Gives the terms that best mark some rows of `counts`, among those that `leastShare` of the rows have. */
export function termRanker(
  counts: SparseMatrix,
  most: number,
): (rows: number[], leastShare: number) => MarkingTerm[] {
  const frequencies = columnCounts(counts);
  const shared = new Int32Array(counts.columns);
  return (rows, leastShare) => {
    const terms: number[] = [];
    for (const row of rows)
      for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++)
        if (shared[counts.indices[at]]++ === 0) terms.push(counts.indices[at]);
    const common = terms.filter((term) => shared[term] >= Math.max(2, leastShare * rows.length));
    const fits = common.map((term) => (2 * shared[term]) / (rows.length + frequencies[term]));
    const best = topIndices(fits, most).map((at) => ({
      term: common[at],
      share: shared[common[at]] / rows.length,
      fit: fits[at],
    }));
    for (const term of terms) shared[term] = 0;
    return best;
  };
}

/** A cluster's topic, in which a term counts for much less if under `leastShare` of the members have it. */
export function favourCommonTerms(
  topic: Float32Array,
  members: SparseMatrix,
  leastShare: number,
): Float32Array {
  const holders = columnCounts(members);
  return topic.map((weight, term) => weight * Math.min(1, holders[term] / (leastShare * members.rows)) ** 3);
}
