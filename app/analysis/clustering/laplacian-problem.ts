import { sparsePair } from '../../numeric/operator.ts';
import {
  addSparse,
  diagonalMatrix,
  inversePowers,
  rowSums,
  scaleSparse,
  type SparseMatrix,
  transpose,
  undirected,
  unitRows,
} from '../../numeric/sparse.ts';
import { StripMatrix } from '../../numeric/strips.ts';
import type { Workspace } from '../../numeric/workspace.ts';
import { nearestNeighbours } from '../neighbours.ts';
import type { Steps } from '../steps.ts';
import { type Data, entryCount, itemCount, type Settings } from './data.ts';
import { LaplacianNmf } from './laplacian.ts';
import { normaliseGraph } from './paper-problem.ts';
import { type Problem, textOperator } from './problem.ts';

const NEIGHBOURS = 10;
/** Keeps lambda finite when the balance is all text. */
const LEAST_BALANCE = 0.01;

export function* laplacianProblem(
  workspace: Workspace,
  data: Data,
  { k, balance, plain }: Settings,
): Steps<Problem> {
  const items = itemCount(data);
  const neighbours = undirected(yield* nearestNeighbours(data.text, NEIGHBOURS));
  // With a loop, a document that is like no other goes unpenalised.
  const loops = diagonalMatrix(new Float32Array(items).fill(1));
  const A = new StripMatrix(workspace, normaliseGraph(addSparse(neighbours, loops)), k);
  // A cited document stands in for a person where citations are the links.
  const incidence = entryCount(data.citations) > 0 ? addSparse(data.citations, loops) : data.incidence;
  const M = sparsePair(workspace, plain ? transpose(incidence) : evenOut(incidence), k);
  const lambda = (1 - balance) / Math.max(balance, LEAST_BALANCE);
  return {
    workspace,
    items,
    text: textOperator(workspace, data, k),
    details: { lambda },
    createModel: (H, solve) => new LaplacianNmf({ M, A, lambda }, H, solve),
  };
}

/** documents × people, in which neither a busy person nor a mass mailing outweighs the rest. */
function evenOut(incidence: SparseMatrix): SparseMatrix {
  return unitRows(transpose(scaleSparse(incidence, inversePowers(rowSums(incidence), 0.25))));
}
