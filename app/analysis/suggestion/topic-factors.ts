// The factors that suggestions use. They are fitted here and not taken from a run: a run has as few clusters as
// an analyst cares to read, and telling one document from its neighbours takes more.

import { Block } from '../../numeric/block.ts';
import { type DenseMatrix, rowOf, zeros } from '../../numeric/dense.ts';
import { hals, pivoting } from '../../numeric/nnls.ts';
import { createRandom } from '../../numeric/random.ts';
import {
  emptySparse,
  inversePowers,
  multiply,
  rowSquares,
  type SparseMatrix,
  transpose,
  unitRows,
} from '../../numeric/sparse.ts';
import { Workspace } from '../../numeric/workspace.ts';
import type { Comparison } from '../../protocol/suggestion.ts';
import type { Data } from '../clustering/data.ts';
import { descend, type Schedule } from '../clustering/descent.ts';
import { jointProblem } from '../clustering/problem.ts';
import { startRandomly } from '../clustering/starts.ts';
import type { Steps } from '../steps.ts';
import { type SparseVector, sparseOf, sumRows } from './vectors.ts';

export interface Factors {
  /** terms × k */
  W: DenseMatrix;
  /** documents × k */
  H: DenseMatrix;
  /** WᵀW */
  gram: Float64Array;
}

/** Factors arranged for comparing a text with every document. */
export interface TopicFactors extends Factors {
  /** documents × k: H with rows of unit length. */
  profiles: SparseMatrix;
  /** The transpose of `profiles`. */
  members: SparseMatrix;
  /** Of the rows of H. */
  lengths: Float64Array;
}

const MOST_SUBJECTS = 64;
const COLD: Schedule = { tolerance: 1e-3, maxIterations: 60, accelerated: true };
const WARM: Schedule = { tolerance: 1e-3, maxIterations: 8, accelerated: false };

export function withoutLinks(text: SparseMatrix): Data {
  return { text, citations: emptySparse(text.rows, text.rows), incidence: emptySparse(0, text.rows) };
}

/** Du 2018's JointNMF, which is NMF where `data` has no links. It goes on from `start` if that is given. */
export function* factorise(data: Data, seed: number, start?: DenseMatrix): Steps<Factors> {
  using workspace = new Workspace();
  const { rows, columns } = data.text;
  const k = start?.columns ?? Math.min(MOST_SUBJECTS, Math.ceil(Math.sqrt(rows)), columns);
  const settings = { k, seed, starts: 1, balance: 0.5, plain: true, paper: false, solver: 'hals' } as const;
  const problem = yield* jointProblem(workspace, data, settings);
  const H = start
    ? Block.from(workspace, start)
    : startRandomly(new Block(workspace, rows, k), createRandom(seed), problem.S);
  const model = problem.createModel(H, hals(2));
  yield* descend(model, start ? WARM : COLD, { stage: 'Learning the subjects' });
  const { W } = model;
  if (!problem.S) {
    // Only links fix the scale of H. Without them its columns can be compared once the topics have unit length.
    const squares = W.columnProducts(W);
    W.scaleColumns(inversePowers(squares, 0.5));
    H.scaleColumns(squares.map(Math.sqrt));
  }
  return { W: W.read(), H: H.read(), gram: W.gram() };
}

/** A start for `rows` documents, of which H has only those at `known`. */
export function widen(H: DenseMatrix, rows: number, known: Int32Array): DenseMatrix {
  const wider = zeros(rows, H.columns);
  known.forEach((row, at) => rowOf(wider, row).set(rowOf(H, at)));
  return wider;
}

export function indexTopics(factors: Factors): TopicFactors {
  const H = sparseOf(factors.H);
  const profiles = unitRows(H);
  return { ...factors, profiles, members: transpose(profiles), lengths: rowSquares(H).map(Math.sqrt) };
}

/** texts × k: the h ≥ 0 that minimises ‖x − Wh‖. With WᵀW at hand, only the texts' own rows of W are read. */
export function foldInto({ W, gram }: Factors, texts: SparseMatrix): SparseMatrix {
  using workspace = new Workspace();
  const H = new Block(workspace, texts.rows, W.columns);
  pivoting(gram, Block.from(workspace, multiply(texts, W)), H);
  return sparseOf(H.read());
}

/** The cosine or the inner product of h with each row of H. */
export function compareTopics(
  { members, lengths }: TopicFactors,
  h: SparseVector,
  comparison: Comparison,
): Float32Array {
  if (comparison === 'product') return sumRows(members, h).map((score, row) => score * lengths[row]);
  const length = Math.hypot(...h.values);
  return sumRows(members, { ...h, values: h.values.map((amount) => amount / length) });
}
