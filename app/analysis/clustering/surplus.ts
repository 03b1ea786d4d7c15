// A start from too many topics. From a random one, descent often spends two topics on one large subject and none
// on a small one, and cannot undo that. With topics to spare it finds both, and the closest are then merged.

import { Block } from '../../numeric/block.ts';
import { hals } from '../../numeric/nnls.ts';
import type { OperatorPair } from '../../numeric/operator.ts';
import type { Random } from '../../numeric/random.ts';
import type { Progress } from '../../protocol/progress.ts';
import type { Steps } from '../steps.ts';
import { descend, SCHEDULES } from './descent.ts';
import type { Problem } from './problem.ts';
import { readClusters, sumMembers } from './readout.ts';
import { scaleToFit, startRandomly } from './starts.ts';

const MOST_SURPLUS = 12;
/** Of the random start, which stays so that a cluster without members is not lost. */
const NOISE = 0.02;

export function* startFromSurplus(
  problem: Problem,
  X: OperatorPair,
  H: Block,
  random: Random,
  progress: Progress,
): Steps<void> {
  const { workspace, items, S } = problem;
  const k = H.columns;
  const topics = k + Math.min(k, MOST_SURPLUS);
  using _scope = workspace.scope();
  const model = problem.createModel(startRandomly(new Block(workspace, items, topics), random, S), hals(2));
  yield* descend(model, SCHEDULES.rough, progress);
  const { assigned } = readClusters(problem, model, { paper: false, plain: true });
  const groups = mergeClosest(sumMembers(workspace, X, assigned, topics).gram(), k);
  const members = new Block(workspace, items, k).mark(
    assigned.map((topic) => (topic < 0 ? -1 : groups[topic])),
  );
  H.combine(1, members, NOISE, startRandomly(H, random));
  if (S) scaleToFit(H, S);
}

/**
 * Each cluster's group, of `count`. `gram` is that of the clusters' summed texts. The length of such a sum is the
 * members' total cosine with their mean, and each merge loses as little of that as it can.
 */
export function mergeClosest(gram: Float64Array, count: number): Int32Array {
  const size = Math.sqrt(gram.length);
  const products = Array.from({ length: size }, (_, row) => gram.slice(row * size, (row + 1) * size));
  const loss = (a: number, b: number): number =>
    Math.sqrt(products[a][a]) +
    Math.sqrt(products[b][b]) -
    Math.sqrt(products[a][a] + 2 * products[a][b] + products[b][b]);
  let groups = Int32Array.from(products.keys());
  const left = new Set(groups);
  while (left.size > count) {
    let [kept, gone, least] = [0, 0, Infinity];
    for (const a of left) {
      for (const b of left) if (a < b && loss(a, b) < least) [kept, gone, least] = [a, b, loss(a, b)];
    }
    products[kept] = products[kept].map((product, other) => product + products[gone][other]);
    for (const row of products) row[kept] += row[gone];
    groups = groups.map((group) => (group === gone ? kept : group));
    left.delete(gone);
  }
  const order = [...left];
  return groups.map((group) => order.indexOf(group));
}
