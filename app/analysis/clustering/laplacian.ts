// Du 2018's other representation of mail, a graph-regularised NMF of who is on what:
//
//   min ‖M − HWᵀ‖² + lambda tr(HᵀLH)   over W, H ≥ 0
//
// M is documents × people, and L = I − A is the normalised Laplacian of the text's nearest-neighbour graph.
// As written, the penalty vanishes when H shrinks and W grows, so the columns of W are held at unit length.

import { Block } from '../../numeric/block.ts';
import { dot } from '../../numeric/dense.ts';
import { addToDiagonal, type NnlsSolver } from '../../numeric/nnls.ts';
import { apply, type Operator, type OperatorPair } from '../../numeric/operator.ts';
import type { Model } from './descent.ts';

export interface LaplacianProblem {
  M: OperatorPair;
  /** Symmetric, with eigenvalues between −1 and 1. */
  A: Operator;
  lambda: number;
}

export class LaplacianNmf implements Model {
  readonly H: Block;
  readonly W: Block;
  private readonly problem: LaplacianProblem;
  private readonly solve: NnlsSolver;

  constructor(problem: LaplacianProblem, H: Block, solve: NnlsSolver) {
    this.problem = problem;
    this.solve = solve;
    this.H = H;
    this.W = new Block(H.workspace, problem.M.transposed.rows, H.columns);
  }

  /** Weighing each column's penalty by ‖w‖² changes nothing at unit length, and frees W of that constraint. */
  updateOthers(): number {
    const { H, W } = this;
    const { M, A, lambda } = this.problem;
    using _scope = H.workspace.scope();
    const LH = apply(A, H);
    LH.combine(1, H, -1, LH);
    const Q = addToDiagonal(
      H.gram(),
      H.columnProducts(LH).map((roughness) => lambda * roughness),
    );
    const R = apply(M.transposed, H);
    this.solve(Q, R, W);
    const explained = 2 * R.innerProduct(W) - dot(Q, W.gram());
    H.scaleColumns(W.normaliseColumns());
    return explained;
  }

  /** L ≼ 2I gives a bound on the penalty that touches it at the present H and leaves the rows independent. */
  updateH(): void {
    const { H, W } = this;
    const { M, A, lambda } = this.problem;
    using _scope = H.workspace.scope();
    const R = apply(A, H);
    R.combine(lambda, R, lambda, H);
    M.forward.addProduct(R, W, 1);
    this.solve(addToDiagonal(W.gram(), 2 * lambda), R, H);
  }
}
