import { Block } from './block.ts';
import { diagonalMatrix, type SparseMatrix, transpose } from './sparse.ts';
import { StripMatrix } from './strips.ts';
import type { Workspace } from './workspace.ts';

/** A matrix known only by what it does to a block, so that sums and products of sparse ones are never formed. */
export interface Operator {
  readonly rows: number;
  /** out += scale · this · operand */
  addProduct(out: Block, operand: Block, scale: number): void;
}

export interface OperatorPair {
  forward: Operator;
  transposed: Operator;
}

/** `width` is the number of columns of the blocks that it will mostly multiply. */
export function sparsePair(workspace: Workspace, matrix: SparseMatrix, width: number): OperatorPair {
  return {
    forward: new StripMatrix(workspace, matrix, width),
    transposed: new StripMatrix(workspace, transpose(matrix), width),
  };
}

export function product(left: Operator, right: Operator): Operator {
  return {
    rows: left.rows,
    addProduct(out, operand, scale) {
      using _scope = out.workspace.scope();
      left.addProduct(out, apply(right, operand), scale);
    },
  };
}

export function productPair(left: OperatorPair, right: OperatorPair): OperatorPair {
  return {
    forward: product(left.forward, right.forward),
    transposed: product(right.transposed, left.transposed),
  };
}

/** diag(scales) · matrix */
export function scaleRows(workspace: Workspace, matrix: OperatorPair, scales: Float64Array): OperatorPair {
  const diagonal = new StripMatrix(workspace, diagonalMatrix(scales), 1);
  return productPair({ forward: diagonal, transposed: diagonal }, matrix);
}

export function sum(terms: readonly Operator[]): Operator {
  return {
    rows: terms[0].rows,
    addProduct(out, operand, scale) {
      for (const term of terms) term.addProduct(out, operand, scale);
    },
  };
}

/** operator · operand, in a new block unless `out` is given. */
export function apply(operator: Operator, operand: Block, out?: Block): Block {
  out?.clear();
  const result = out ?? new Block(operand.workspace, operator.rows, operand.columns);
  operator.addProduct(result, operand, 1);
  return result;
}
