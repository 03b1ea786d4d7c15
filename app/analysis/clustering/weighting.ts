// Skein's additions to JointNMF. None of them looks at a label, and none forms a product of matrices.

import { Block } from '../../numeric/block.ts';
import { largest, median, total } from '../../numeric/dense.ts';
import { hals } from '../../numeric/nnls.ts';
import {
  type Operator,
  type OperatorPair,
  product,
  scaleRows,
  sparsePair,
  sum,
} from '../../numeric/operator.ts';
import { createRandom } from '../../numeric/random.ts';
import { estimateRowSquares } from '../../numeric/sketch.ts';
import {
  addSparse,
  columnSums,
  diagonalMatrix,
  inversePowers,
  mapEntries,
  rowSums,
  scaleSparse,
  type SparseMatrix,
} from '../../numeric/sparse.ts';
import { StripMatrix } from '../../numeric/strips.ts';
import type { Workspace } from '../../numeric/workspace.ts';
import type { Steps } from '../steps.ts';
import { type Data, entryCount } from './data.ts';
import { descend, SCHEDULES } from './descent.ts';
import { JointNmf, type JointProblem, type Similarity, weighLinks } from './joint-nmf.ts';
import { startRandomly } from './starts.ts';

/** What k topics can explain of the links, weighted by alpha, over what they can explain of the text. */
const LINK_SHARE = 0.3;
/** A text that occurs n times counts as √n texts: the fourth root, as the objective squares each row. */
const DAMPING = 0.25;
const SKETCH_PASSES = 2;

interface WeightedLinks extends Similarity {
  /** Symmetric: one step from each item to itself and its neighbours. */
  spread: Operator;
}

/** Links are A + BᵀB, from citations A and the hypergraph. `odds` weighs an item's neighbours against itself. */
export function weightedLinks(
  workspace: Workspace,
  { citations: A, incidence }: Data,
  k: number,
  odds: number,
): WeightedLinks {
  const B = regularise(incidence);
  /** diag(scales) · (links + self · I) · diag(scales) */
  const scaledLinks = (scales: Float64Array, self: number): Operator => {
    const direct = scaleSparse(A, scales, scales);
    const loops = diagonalMatrix(scales.map((scale) => self * scale * scale));
    const graph = new StripMatrix(workspace, self > 0 ? addSparse(direct, loops) : direct, k);
    if (entryCount(B) === 0) return graph;
    const { forward, transposed } = sparsePair(workspace, scaleSparse(B, null, scales), k);
    return sum([graph, product(transposed, forward)]);
  };
  const cited = rowSums(A);
  const scales = inversePowers(
    columnSums(incidence).map((size, item) => size + cited[item]),
    0.5,
  );
  const degrees = columnSums(scaleSparse(B, rowSums(B))).map((degree, item) => degree + cited[item]);
  const diagonal = columnSums(mapEntries(B, (value, _vertex, item) => (value * scales[item]) ** 2));
  return {
    S: scaledLinks(scales, 0),
    largest: Math.max(largest(scaleSparse(A, scales, scales).values), largest(diagonal)),
    spread: scaledLinks(
      inversePowers(
        degrees.map((degree) => degree + 1 / odds),
        0.5,
      ),
      1 / odds,
    ),
  };
}

/** The weight of each item's links to other items, where a citation is 1. */
export function linkDegrees({ citations, incidence }: Data): Float64Array {
  const B = regularise(incidence);
  const [cited, sums] = [rowSums(citations), rowSums(B)];
  return columnSums(mapEntries(B, (value, vertex) => value * (sums[vertex] - value))).map(
    (degree, item) => degree + cited[item],
  );
}

/** (Dv + mean degree)^-½ M. Without the mean, two people who only write to each other would be a perfect cluster. */
function regularise(M: SparseMatrix): SparseMatrix {
  const degrees = rowSums(M);
  const mean = total(degrees) / Math.max(1, degrees.filter((degree) => degree > 0).length);
  return scaleSparse(
    M,
    inversePowers(
      degrees.map((degree) => degree + mean),
      0.5,
    ),
  );
}

/** Rows of about unit length. */
export function normaliseRows(workspace: Workspace, X: OperatorPair): OperatorPair {
  const squares = estimateRowSquares(workspace, X.forward, X.transposed.rows, SKETCH_PASSES);
  return scaleRows(workspace, X, inversePowers(squares, 0.5));
}

/**
 * Least squares spends its topics on small groups of nearly equal texts, such as automatic notices and patent
 * families, because those can be explained in full. So a row counts for less where it is more crowded than the
 * median row, its crowding being the sum of its squared cosines with all rows.
 */
export function dampDuplicates(workspace: Workspace, X: OperatorPair): OperatorPair {
  const crowding = estimateRowSquares(
    workspace,
    product(X.forward, X.transposed),
    X.forward.rows,
    SKETCH_PASSES,
  );
  const usual = median(crowding.filter((value) => value > 0));
  return scaleRows(
    workspace,
    X,
    crowding.map((value) => (value > usual ? (usual / value) ** DAMPING : 1)),
  );
}

/**
 * Alpha, from a rough fit of the text alone and of the links alone. Du 2018's ratio of norms compares what is
 * there, of which k topics explain a few per cent in text but up to most in the links of a small mailbox.
 */
export function* balanceLinks(
  workspace: Workspace,
  X: OperatorPair,
  similarity: Similarity,
  k: number,
): Steps<number> {
  function* explainable(problem: JointProblem): Steps<number> {
    using _scope = workspace.scope();
    const H = startRandomly(new Block(workspace, X.forward.rows, k), createRandom(0), problem.links?.S);
    const model = new JointNmf(problem, H, hals(2));
    return (yield* descend(model, SCHEDULES.rough, { stage: 'Weighing text against links' })).explained;
  }
  const ofText = yield* explainable({ X });
  const ofLinks = yield* explainable({ links: weighLinks(similarity, 1) });
  return ofText > 0 && ofLinks > 0 ? (LINK_SHARE * ofText) / ofLinks : 1;
}
