import { Block } from './block.ts';
import { type SparseMatrix, transpose } from './sparse.ts';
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

export function identity(rows: number): Operator {
  return { rows, addProduct: (out, operand, scale) => out.combine(1, out, scale, operand) };
}

export function diagonal(workspace: Workspace, entries: ArrayLike<number>): Operator {
  const rows = entries.length;
  const offsets = new Int32Array(rows + 1).map((_, row) => row);
  const matrix = { rows, columns: rows, offsets, indices: offsets, values: Float32Array.from(entries) };
  return new StripMatrix(workspace, matrix, 1);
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

export function scaled(factor: number, operator: Operator): Operator {
  return {
    rows: operator.rows,
    addProduct: (out, operand, scale) => operator.addProduct(out, operand, scale * factor),
  };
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
