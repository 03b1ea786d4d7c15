// Ranking the rest again once the analyst has marked some suggestions as relevant or not.

import { total } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { addScaled } from '../prediction/lbfgs.ts';
import { sumOverLinks } from './graph.ts';
import type { TfidfIndex } from './tfidf-index.ts';
import { entriesIn, scale, type SparseVector, strongest, sumRows } from './vectors.ts';

/** Rows of the corpus. */
export type Marks = Record<'relevant' | 'irrelevant', number[]>;

type Likeness = Record<'words' | 'linked' | 'sharedLinks', Float32Array>;

/** On the logarithm of the score. They were fitted to simulated marks, and are the same for every corpus. */
const WEIGHTS = {
  relevant: { words: 3.5, linked: 0.8, sharedLinks: 2.5 },
  irrelevant: { words: -2, linked: 0, sharedLinks: -3.5 },
};

/** In place: raises the documents that are like the relevant ones and lowers those like the others. Keeps the sum. */
export function applyMarks(scores: Float32Array, tfidfIndex: TfidfIndex, marks: Marks): Float32Array {
  if (marks.relevant.length + marks.irrelevant.length === 0) return scores;
  const logits = new Float32Array(scores.length);
  for (const mark of ['relevant', 'irrelevant'] as const) {
    const likeness = likenessTo(tfidfIndex, marks[mark]);
    for (const name of ['words', 'linked', 'sharedLinks'] as const)
      addScaled(logits, likeness[name], WEIGHTS[mark][name]);
  }
  const before = total(scores);
  for (let row = 0; row < scores.length; row++) scores[row] *= Math.exp(logits[row]);
  return scale(scores, before / (total(scores) || 1));
}

/** Means over `rows` and one more that is like nothing, so that a single mark says less than several. */
function likenessTo({ text, postings, links }: TfidfIndex, rows: number[]): Likeness {
  const indices = Int32Array.from(rows);
  const shares = { indices, values: new Float32Array(rows.length).fill(1 / (rows.length + 1)) };
  const rootDegree = (row: number): number => Math.sqrt(entriesIn(links, row) + 1);
  const damped = { indices, values: shares.values.map((share, at) => share / rootDegree(rows[at])) };
  return {
    words: sumRows(postings, sumOf(text, shares)),
    linked: sumRows(links, shares),
    sharedLinks: sumOverLinks(links, sumRows(links, damped)).map((sum, row) => sum / rootDegree(row)),
  };
}

function sumOf(matrix: SparseMatrix, rows: SparseVector): SparseVector {
  return strongest(sumRows(matrix, rows), matrix.columns);
}
