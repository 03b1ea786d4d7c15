import { Block } from '../../numeric/block.ts';
import { type DenseMatrix, median, rowArgmax } from '../../numeric/dense.ts';
import { hals } from '../../numeric/nnls.ts';
import { apply, type OperatorPair } from '../../numeric/operator.ts';
import type { Workspace } from '../../numeric/workspace.ts';
import type { Clustering, Settings } from './data.ts';
import type { Model } from './descent.ts';
import type { Problem } from './problem.ts';

/** An item whose strongest topic is below this share of the median item's has no real tie to any. */
const FAINT = 0.1;
const HOPS = 2;
const SETTLING_ROUNDS = 2;
const SETTLING_SWEEPS = 4;

/** Du 2018 takes the largest entry of each row of H as it is; Skein first evens it out over the links. */
export function readClusters(
  problem: Problem,
  { W, H }: Pick<Model, 'W' | 'H'>,
  { paper, plain }: Pick<Settings, 'paper' | 'plain'>,
): Pick<Clustering, 'W' | 'H' | 'assigned'> {
  const { workspace, X, text } = problem;
  using _scope = workspace.scope();
  const [topics, amounts] = [W.copy(), H.copy()];
  // With topics of unit length, the columns of H can be compared.
  if (X && !paper) amounts.scaleColumns(topics.normaliseColumns());
  for (let round = 0; X && !plain && round < SETTLING_ROUNDS; round++) settle(problem, X, amounts);
  const memberships = spreadOut(problem, amounts);
  const assigned = paper ? rowArgmax(memberships) : assignUnlessFaint(memberships);
  if (X) return { W: topics.read(), H: memberships, assigned };

  // The text took no part, so a cluster's topic is what its members say.
  const means = sumMembers(workspace, text, assigned, H.columns);
  means.normaliseColumns();
  return { W: means.read(), H: memberships, assigned };
}

/** terms × k: the sum of the texts in each cluster. */
export function sumMembers(workspace: Workspace, X: OperatorPair, assigned: Int32Array, k: number): Block {
  const sums = new Block(workspace, X.transposed.rows, k);
  using _scope = workspace.scope();
  return apply(X.transposed, new Block(workspace, assigned.length, k).mark(assigned), sums);
}

/** A topic is a direction that texts mix, and lies further out than its members. So they are measured by their mean. */
function settle(problem: Problem, X: OperatorPair, amounts: Block): void {
  using _scope = problem.workspace.scope();
  const means = sumMembers(problem.workspace, X, rowArgmax(spreadOut(problem, amounts)), amounts.columns);
  means.normaliseColumns();
  hals(SETTLING_SWEEPS)(means.gram(), apply(X.forward, means), amounts);
}

function spreadOut({ workspace, spread }: Problem, amounts: Block): DenseMatrix {
  using _scope = workspace.scope();
  for (let hop = 0; spread && hop < HOPS; hop++) amounts = apply(spread, amounts);
  return amounts.read();
}

function assignUnlessFaint(H: DenseMatrix): Int32Array {
  const assigned = rowArgmax(H);
  const strengths = Float32Array.from(assigned, (cluster, item) =>
    cluster < 0 ? 0 : H.values[item * H.columns + cluster],
  );
  const floor = FAINT * median(strengths);
  return assigned.map((cluster, item) => (strengths[item] < floor ? -1 : cluster));
}
