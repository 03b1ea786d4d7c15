import { Block } from '../../numeric/block.ts';
import { type DenseMatrix, median, rowArgmax } from '../../numeric/dense.ts';
import { apply } from '../../numeric/operator.ts';
import { inversePowers } from '../../numeric/sparse.ts';
import type { Clustering, Settings } from './data.ts';
import type { Model } from './descent.ts';
import type { Problem } from './problem.ts';
import { T } from './tuning.ts';

/** An item whose strongest topic is below this share of the median item's has no real tie to any. */
const FAINT = 0.1;

/** The talk takes the largest entry of each row of H as it is; Skein first evens it out over the links. */
export function readClusters(
  problem: Problem,
  { W, H }: Pick<Model, 'W' | 'H'>,
  { paper }: Settings,
): Pick<Clustering, 'W' | 'H' | 'assigned'> {
  using _scope = problem.workspace.scope();
  const topics = problem.fitsText ? W.copy() : apply(problem.text.transposed, H);
  let amounts: Block = H.copy();
  if (!paper) {
    // With topics of unit length, the columns of H can be compared.
    const squares = topics.columnProducts(topics);
    topics.scaleColumns(inversePowers(squares, 0.5));
    if (problem.fitsText) amounts.scaleColumns(squares.map(Math.sqrt));
    if (T.scale) {
      const h = amounts.columnProducts(amounts);
      amounts.scaleColumns(inversePowers(h, T.scale / 2));
    }
    for (let hop = 0; problem.spread && hop < T.post; hop++) amounts = apply(problem.spread, amounts);
  }
  const memberships = amounts.read();
  return {
    W: topics.read(),
    H: memberships,
    assigned: paper ? rowArgmax(memberships) : assignUnlessFaint(memberships),
  };
}

function assignUnlessFaint(H: DenseMatrix): Int32Array {
  const assigned = rowArgmax(H);
  const strengths = Float32Array.from(assigned, (cluster, item) =>
    cluster < 0 ? 0 : H.values[item * H.columns + cluster],
  );
  const floor = (T.faint ?? FAINT) * median(strengths);
  return assigned.map((cluster, item) => (strengths[item] < floor ? -1 : cluster));
}
