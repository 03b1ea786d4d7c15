// JointNMF (Du, Drake and Park 2018) by three-block coordinate descent:
//
//   min ‖X − HWᵀ‖² + alpha ‖S − GHᵀ‖² + beta ‖G − H‖²   over W, H, G ≥ 0
//
// X is documents × terms and S documents × documents. Factors have a row for each item, so X and H are the
// transposes of Du 2018's, and G is that of its H̃. Without S this is NMF, and without X it is SymNMF.

import { Block } from '../../numeric/block.ts';
import { dot } from '../../numeric/dense.ts';
import { addToDiagonal, type NnlsSolver } from '../../numeric/nnls.ts';
import { apply, type Operator, type OperatorPair } from '../../numeric/operator.ts';
import type { Model } from './descent.ts';

export interface JointProblem {
  X?: OperatorPair;
  links?: { S: Operator; alpha: number; beta: number };
}

/** A symmetric items × items matrix, and its largest entry. */
export interface Similarity {
  S: Operator;
  largest: number;
}

export function weighLinks(
  { S, largest }: Similarity,
  alpha: number,
  beta = alpha * largest,
): JointProblem['links'] {
  return { S, alpha, beta };
}

/** Against the weight of a topic's own documents. */
const ANCHOR_WEIGHT = 3;

export class JointNmf implements Model {
  readonly H: Block;
  readonly W: Block;
  private readonly G: Block;
  private readonly problem: JointProblem;
  private readonly solve: NnlsSolver;
  /** The matrix of H's normal equations, from the latest W and G. */
  private Q: Float64Array;
  /** Adds Σ weights[j] ‖W[:, j] − anchors[:, j]‖² to the objective. `pull` is the anchors times their weights. */
  private anchors?: { weights: Float64Array; pull: Block };

  /** Starts from H, which it goes on to change. */
  constructor(problem: JointProblem, H: Block, solve: NnlsSolver) {
    const { workspace, rows, columns } = H;
    this.problem = problem;
    this.solve = solve;
    this.H = H;
    this.W = new Block(workspace, problem.X?.transposed.rows ?? 0, columns);
    this.G = new Block(workspace, problem.links ? rows : 0, columns);
    this.Q = new Float64Array(columns * columns);
    this.G.combine(1, H);
    if (problem.X) {
      const gram = H.gram();
      const rowSum = (j: number): number =>
        gram.subarray(j * columns, (j + 1) * columns).reduce((a, b) => a + b);
      apply(problem.X.transposed, H, this.W).scaleColumns(
        Array.from({ length: columns }, (_, j) => 1 / (rowSum(j) || 1)),
      );
    }
  }

  updateOthers(): number {
    const { H, W, G } = this;
    const { X, links } = this.problem;
    using _scope = H.workspace.scope();
    const gramH = H.gram();
    let explained = 0;
    this.Q = new Float64Array(gramH.length);
    if (X) {
      const R = apply(X.transposed, H);
      const { anchors } = this;
      if (anchors) R.combine(1, R, 1, anchors.pull);
      explained += this.updateFactor(W, addToDiagonal(gramH, anchors?.weights ?? 0), R, 1);
    }
    if (links) {
      const { S, alpha, beta } = links;
      const R = new Block(H.workspace, H.rows, H.columns);
      R.combine(beta, H);
      S.addProduct(R, H, alpha);
      const Q = addToDiagonal(
        gramH.map((value) => alpha * value),
        beta,
      );
      explained += this.updateFactor(G, Q, R, alpha) - beta * trace(gramH, H.columns);
      this.Q = addToDiagonal(this.Q, beta);
    }
    return explained;
  }

  updateH(): void {
    const { H, W, G } = this;
    const { X, links } = this.problem;
    using _scope = H.workspace.scope();
    const R = new Block(H.workspace, H.rows, H.columns);
    if (links) {
      R.combine(links.beta, G);
      links.S.addProduct(R, G, links.alpha);
    }
    X?.forward.addProduct(R, W, 1);
    this.solve(this.Q, R, H);
  }

  anchorTopics(pull: Block): void {
    const { H, W } = this;
    this.updateOthers();
    const weights = H.columnProducts(H).map((squares) => ANCHOR_WEIGHT * squares);
    pull.normaliseColumns();
    pull.scaleColumns(W.columnProducts(W).map((squares, topic) => weights[topic] * Math.sqrt(squares)));
    this.anchors = { weights, pull };
  }

  /** Solves for Y, adds its share to H's normal equations, and returns what it explains: 2⟨R, Y⟩ − ⟨Q, YᵀY⟩. */
  private updateFactor(Y: Block, Q: Float64Array, R: Block, weight: number): number {
    this.solve(Q, R, Y);
    const gram = Y.gram();
    for (let at = 0; at < gram.length; at++) this.Q[at] += weight * gram[at];
    return 2 * R.innerProduct(Y) - dot(Q, gram);
  }
}

function trace(square: Float64Array, size: number): number {
  let sum = 0;
  for (let j = 0; j < size; j++) sum += square[j * size + j];
  return sum;
}
