// Approximate nearest neighbours by cosine, in time linear in the number of texts. A text's strongest terms
// name candidates through a truncated inverted index, and the most promising of those are scored exactly.

import { topIndices } from '../numeric/ranking.ts';
import { SparseBuilder, type SparseMatrix, transpose } from '../numeric/sparse.ts';
import type { Steps } from './steps.ts';

const TERMS_PER_TEXT = 20;
const TEXTS_PER_TERM = 100;
const CANDIDATES_PER_NEIGHBOUR = 3;

/** texts × texts: the cosine of each row of `texts`, which have unit length, with up to `count` others. */
export function* nearestNeighbours(texts: SparseMatrix, count: number): Steps<SparseMatrix> {
  const queries = strongestInRows(texts, TERMS_PER_TEXT);
  const index = strongestInRows(transpose(texts), TEXTS_PER_TERM);
  const findCandidates = candidateFinder(queries, index, CANDIDATES_PER_NEIGHBOUR * count);
  const cosines = cosineScorer(texts);
  const neighbours = new SparseBuilder();
  for (let row = 0; row < texts.rows; row++) {
    if (row % 1024 === 0) yield { stage: 'Finding similar texts', done: row, total: texts.rows };
    const candidates = findCandidates(row).sort((left, right) => left - right);
    const scores = cosines(row, candidates);
    for (const best of topIndices(scores, count, 0).sort((left, right) => left - right))
      neighbours.add(candidates[best], scores[best]);
    neighbours.endRow();
  }
  return neighbours.build(texts.rows);
}

function strongestInRows(
  { rows, columns, offsets, indices, values }: SparseMatrix,
  count: number,
): SparseMatrix {
  const kept = new SparseBuilder();
  for (let row = 0; row < rows; row++) {
    const start = offsets[row];
    const strongest = topIndices(values.subarray(start, offsets[row + 1]), count, 0);
    for (const at of Int32Array.from(strongest).sort()) kept.add(indices[start + at], values[start + at]);
    kept.endRow();
  }
  return kept.build(columns);
}

function candidateFinder(
  queries: SparseMatrix,
  index: SparseMatrix,
  count: number,
): (row: number) => number[] {
  const { offsets, indices, values } = index;
  const partial = new Float32Array(queries.rows);
  const touched = new Int32Array(TERMS_PER_TEXT * TEXTS_PER_TERM);
  const scores = new Float32Array(touched.length);
  return (row) => {
    let found = 0;
    for (let entry = queries.offsets[row]; entry < queries.offsets[row + 1]; entry++) {
      const term = queries.indices[entry];
      for (let at = offsets[term]; at < offsets[term + 1]; at++) {
        if (partial[indices[at]] === 0) touched[found++] = indices[at];
        partial[indices[at]] += queries.values[entry] * values[at];
      }
    }
    partial[row] = 0;
    for (let at = 0; at < found; at++) {
      scores[at] = partial[touched[at]];
      partial[touched[at]] = 0;
    }
    return topIndices(scores.subarray(0, found), count, 0).map((at) => touched[at]);
  };
}

export function cosineScorer({
  columns,
  offsets,
  indices,
  values,
}: SparseMatrix): (row: number, others: number[]) => number[] {
  const weights = new Float32Array(columns);
  return (row, others) => {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) weights[indices[at]] = values[at];
    const cosines = others.map((other) => {
      let cosine = 0;
      for (let at = offsets[other]; at < offsets[other + 1]; at++)
        cosine += weights[indices[at]] * values[at];
      return cosine;
    });
    for (let at = offsets[row]; at < offsets[row + 1]; at++) weights[indices[at]] = 0;
    return cosines;
  };
}
