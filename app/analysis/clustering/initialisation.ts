// A start from too many topics. From a random one, descent often spends two topics on one large subject and none
// on a small one, and cannot undo that. With topics to spare it finds both, and their number is then reduced.

import { Block } from '../../numeric/block.ts';
import { columnOf, fromColumns } from '../../numeric/dense.ts';
import { hals } from '../../numeric/nnls.ts';
import type { Random } from '../../numeric/random.ts';
import type { Progress } from '../../protocol/progress.ts';
import type { Steps } from '../steps.ts';
import type { Settings } from './data.ts';
import { descend, SCHEDULES } from './descent.ts';
import type { Problem } from './problem.ts';
import { readClusters, sumMembers } from './readout.ts';
import { mergeClosest, mostNeeded } from './reduction.ts';
import { scaleToFit, startRandomly } from './starts.ts';

const MOST_SURPLUS = 12;
/** Of a random start, which is mixed in so that a cluster without members is not lost. */
const NOISE = 0.02;

/** Fills H. Dropping topics leads to the lower objective, and merging clusters to the better subjects. */
export function* chooseStart(
  problem: Problem,
  H: Block,
  { paper, plain }: Settings,
  random: Random,
  progress: Progress,
): Steps<void> {
  const { workspace, items, X, S } = problem;
  if (paper || !X) {
    startRandomly(H, random, S);
    return;
  }
  const k = H.columns;
  const topics = k + Math.min(k, MOST_SURPLUS);
  using _scope = workspace.scope();
  const model = problem.createModel(startRandomly(new Block(workspace, items, topics), random, S), hals(2));
  yield* descend(model, SCHEDULES.rough, progress);
  if (plain) {
    const amounts = model.H.read();
    const kept = mostNeeded(model.H.gram(), model.W.gram(), k).map((topic) => columnOf(amounts, topic));
    H.write(fromColumns(items, kept));
    return;
  }
  const { assigned } = readClusters(problem, model, { paper: false, plain: true });
  const groups = mergeClosest(sumMembers(workspace, X, assigned, topics).gram(), k);
  const members = new Block(workspace, items, k).mark(
    assigned.map((topic) => (topic < 0 ? -1 : groups[topic])),
  );
  H.combine(1, members, NOISE, startRandomly(H, random));
  if (S) scaleToFit(H, S);
}
