import { Block } from '../../numeric/block.ts';
import type { DenseMatrix } from '../../numeric/dense.ts';
import { pivoting } from '../../numeric/nnls.ts';
import { apply, type Operator } from '../../numeric/operator.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { StripMatrix } from '../../numeric/strips.ts';
import { Workspace } from '../../numeric/workspace.ts';

/** texts × k: for each row x of `texts`, the h ≥ 0 that minimises ‖x − Wh‖. */
export function foldIn(W: DenseMatrix, texts: SparseMatrix): DenseMatrix {
  using workspace = new Workspace();
  return foldInBlock(Block.from(workspace, W), new StripMatrix(workspace, texts, W.columns)).read();
}

export function foldInBlock(W: Block, X: Operator): Block {
  const H = new Block(W.workspace, X.rows, W.columns);
  using _scope = W.workspace.scope();
  pivoting(W.gram(), apply(X, W), H);
  return H;
}
