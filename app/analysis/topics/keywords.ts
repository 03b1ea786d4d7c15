import { topIndices } from '../../numeric/ranking.ts';
import { columnCounts, type SparseMatrix } from '../../numeric/sparse.ts';

/** How the terms are spread over a node's documents and the others. */
export interface TermShares {
  size: number;
  others: number;
  /** The terms with the best F1 between the node's documents and those that have them, the best first. */
  keywords: number[];
  /** For each term that enough of the node's documents have: the share of them, and that of the others. */
  common: Map<number, { inside: number; outside: number }>;
}

/** From some rows of `counts` to their terms. */
export function termCounter(
  counts: SparseMatrix,
  keywords: number,
  leastShare: number,
): (rows: number[]) => TermShares {
  const frequencies = columnCounts(counts);
  const shared = new Int32Array(counts.columns);
  return (rows) => {
    const terms: number[] = [];
    for (const row of rows)
      for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++)
        if (shared[counts.indices[at]]++ === 0) terms.push(counts.indices[at]);
    const [size, others] = [rows.length, counts.rows - rows.length];
    const repeated = terms.filter((term) => shared[term] > 1);
    const fits = repeated.map((term) => shared[term] / (size + frequencies[term]));
    const common: TermShares['common'] = new Map();
    for (const term of repeated)
      if (shared[term] >= leastShare * size)
        common.set(term, {
          inside: shared[term] / size,
          outside: (frequencies[term] - shared[term] + 0.5) / (others + 1),
        });
    for (const term of terms) shared[term] = 0;
    return { size, others, common, keywords: topIndices(fits, keywords).map((at) => repeated[at]) };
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
