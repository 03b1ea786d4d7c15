import { Block } from '../../numeric/block.ts';
import { rowOf } from '../../numeric/dense.ts';
import { hals, type NnlsSolver, pivoting } from '../../numeric/nnls.ts';
import { createRandom, type Random } from '../../numeric/random.ts';
import { columnCounts } from '../../numeric/sparse.ts';
import { Workspace } from '../../numeric/workspace.ts';
import type { Progress } from '../../protocol/progress.ts';
import { bestMatches } from '../metrics/agreement.ts';
import type { Steps } from '../steps.ts';
import type { Clustering, Data, Settings } from './data.ts';
import { descend, type Model, SCHEDULES } from './descent.ts';
import { laplacianProblem } from './laplacian-problem.ts';
import { jointProblem, type Problem } from './problem.ts';
import { readClusters } from './readout.ts';
import { reviveCollapsed, scaleToFit } from './starts.ts';
import { chooseStart } from './initialisation.ts';

/** Above this many topics a second sweep of HALS costs more than it saves, unless links couple the blocks. */
const MOST_TOPICS_SWEPT_TWICE = 32;
const MAX_REVIVALS = 2;
/** A cluster that has this F1 with what it was keeps the stability that was measured then. */
const SAME_CLUSTER = 0.8;

interface Fit {
  model: Model;
  explained: number;
  iterations: number;
}

/** JointNMF, which is NMF at a balance of 0 and SymNMF at 1. */
export function* clusterFlat(data: Data, settings: Settings): Steps<Clustering> {
  using workspace = new Workspace();
  return yield* bestOfStarts(yield* jointProblem(workspace, data, settings), settings);
}

export function* clusterLaplacian(data: Data, settings: Settings): Steps<Clustering> {
  using workspace = new Workspace();
  return yield* bestOfStarts(yield* laplacianProblem(workspace, data, settings), settings);
}

/** Goes on from an earlier result of the same shape, whose clusters keep their numbers. */
export function* refineClustering(
  data: Data,
  settings: Settings,
  earlier: Clustering,
  laplacian = false,
): Steps<Clustering> {
  using workspace = new Workspace();
  const problem = yield* (laplacian ? laplacianProblem : jointProblem)(workspace, data, settings);
  const H = Block.from(workspace, earlier.H);
  if (problem.S) scaleToFit(H, problem.S);
  const topics = { ...earlier.W, values: earlier.W.values.slice() };
  columnCounts(data.text).forEach((documents, term) => documents === 0 && rowOf(topics, term).fill(0));
  // Left free, descent would give up a seeded or merged cluster for one that explains more.
  const createModel: Problem['createModel'] = (start, solve) => {
    const model = problem.createModel(start, solve);
    if (problem.X) model.anchorTopics?.(Block.from(workspace, topics));
    return model;
  };
  const result = yield* finish({ ...problem, createModel }, H, settings, createRandom(settings.seed));
  const likeness = bestMatches(earlier.assigned, result.assigned);
  return {
    ...result,
    details: problem.details,
    stability: earlier.stability.map((measured, cluster) =>
      likeness[cluster] >= SAME_CLUSTER ? measured : null,
    ),
    tree: earlier.tree,
  };
}

function* bestOfStarts(problem: Problem, settings: Settings): Steps<Clustering> {
  const { workspace, items } = problem;
  const { k, starts } = settings;
  const random = createRandom(settings.seed);
  const best = new Block(workspace, items, k);
  const trials: { explained: number; assigned: Int32Array }[] = [];
  const trying = (): Progress => ({ stage: 'Trying starts', done: trials.length, total: starts });
  if (starts === 1) yield* chooseStart(problem, best, settings, random, trying());
  while (starts > 1 && trials.length < starts) {
    using _scope = workspace.scope();
    const H = new Block(workspace, items, k);
    yield* chooseStart(problem, H, settings, random, trying());
    const { model, explained } = yield* fit(problem, H, settings, 'trial', trying());
    if (trials.every((trial) => explained > trial.explained)) best.combine(1, H);
    trials.push({ explained, assigned: readClusters(problem, model, settings).assigned });
  }
  const result = yield* finish(problem, best, settings, random);
  const otherStarts = trials
    .sort((left, right) => right.explained - left.explained)
    .slice(1)
    .map(({ assigned }) => assigned);
  return { ...result, stability: stabilityOf(result.assigned, k, otherStarts), otherStarts };
}

function* finish(
  problem: Problem,
  H: Block,
  settings: Settings,
  random: Random,
): Steps<Omit<Clustering, 'stability'>> {
  for (let revivals = 0; ; revivals++) {
    using _scope = problem.workspace.scope();
    const { model, explained, iterations } = yield* fit(problem, H, settings, 'final', {
      stage: 'Finding clusters',
    });
    if (!settings.paper && revivals < MAX_REVIVALS && reviveCollapsed(H, random)) continue;
    return {
      ...readClusters(problem, model, settings),
      details: { ...problem.details, iterations, explained },
    };
  }
}

function* fit(
  problem: Problem,
  H: Block,
  settings: Settings,
  stage: 'trial' | 'final',
  progress: Progress,
): Steps<Fit> {
  const model = problem.createModel(H, solverFor(settings, problem.S !== undefined));
  return { model, ...(yield* descend(model, SCHEDULES[settings.paper ? 'paper' : stage], progress)) };
}

export function solverFor({ solver, k }: Settings, hasLinks: boolean): NnlsSolver {
  if (solver === 'pivoting') return pivoting;
  return hals(hasLinks || k <= MOST_TOPICS_SWEPT_TWICE ? 2 : 1);
}

export function stabilityOf(assigned: Int32Array, k: number, others: Int32Array[]): Clustering['stability'] {
  const matches = others.map((other) => bestMatches(assigned, other));
  return Array.from({ length: k }, (_, cluster) => {
    const mean = matches.reduce((sum, scores) => sum + scores[cluster], 0) / matches.length;
    return Number.isNaN(mean) ? null : mean;
  });
}
