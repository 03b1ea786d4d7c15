// HierNMF2 (Kuang and Park 2013) grows a tree of topics by rank-2 splits. DC-NMF (Du, Kuang, Drake and Park 2017)
// then takes the leaves' topics as W, and one NNLS gives a flat H. Each split here may use the links too.

import { Block } from '../../numeric/block.ts';
import { columnOf, fromColumns, rowArgmax } from '../../numeric/dense.ts';
import { hals } from '../../numeric/nnls.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { columnSums, scaleSparse, selectRows, unitRows } from '../../numeric/sparse.ts';
import { Workspace } from '../../numeric/workspace.ts';
import type { Progress } from '../../protocol/progress.ts';
import { reportingAs, type Steps } from '../steps.ts';
import {
  type Clustering,
  type Data,
  hasText,
  itemCount,
  membersOf,
  selectItems,
  type Settings,
  type TopicTree,
} from './data.ts';
import { descend, type Model, SCHEDULES } from './descent.ts';
import { clusterFlat } from './flat.ts';
import { foldInBlock } from './fold-in.ts';
import { jointProblem, type Problem } from './problem.ts';
import { readClusters } from './readout.ts';
import { splitGain, splitScore } from './split-score.ts';
import { scaleToFit } from './starts.ts';

interface Topic {
  items: Int32Array;
  /** Term to weight. */
  weights: Float32Array;
  /** That of the least stable split that led to it. */
  stability: number | null;
}

interface Node extends Topic {
  /** The trial split, and how good it is; none where the node cannot be split. */
  split?: { halves: Topic[]; score: number };
  children: Node[];
}

/** A half with less than this share of its parent may be outliers. */
const OUTLIER_SHARE = 0.1;
const OUTLIER_TRIES = 3;

export function* clusterHierarchically(data: Data, settings: Settings): Steps<Clustering> {
  const everything = new Int32Array(itemCount(data)).map((_, item) => item);
  const whole = { items: everything, weights: Float32Array.from(columnSums(data.text)), stability: 1 };
  const progress = (done: number): Progress => ({ stage: 'Splitting topics', done, total: settings.k });
  const root = yield* reportingAs(progress(0), createNode(data, settings, whole));
  let leaves = [root];
  while (leaves.length < settings.k) {
    const scores = leaves.map((leaf) => leaf.split?.score ?? 0);
    const best = topIndices(scores, 1, 0).at(0);
    if (best === undefined) break;
    const parent = leaves[best];
    const weakest = Math.min(...scores.filter((score) => score > 0));
    yield* reportingAs(progress(leaves.length), divide(data, settings, parent, weakest));
    if (parent.children.length > 0) leaves = [...leaves.toSpliced(best, 1), ...parent.children];
  }
  return {
    ...(yield* recoverFlat(data, settings, leaves)),
    stability: leaves.map(({ stability }) => stability),
    details: {},
    tree: toTree(root, leaves),
  };
}

function* createNode(data: Data, settings: Settings, topic: Topic): Steps<Node> {
  return { ...topic, split: yield* trialSplit(data, settings, topic), children: [] };
}

function* trialSplit(data: Data, settings: Settings, parent: Topic): Steps<Node['split']> {
  const { items } = parent;
  if (items.length < 2) return undefined;
  const { W, H, stability } = yield* clusterFlat(selectItems(data, items), { ...settings, k: 2 });
  // An item that fits neither half goes along all the same: a later split may find its subject.
  const assigned = rowArgmax(H).map((half) => Math.max(0, half));
  const halves = stability.map((own, half) => ({
    items: membersOf(assigned, half).map((member) => items[member]),
    weights: columnOf(W, half),
    stability: own === null ? null : Math.min(own, parent.stability ?? 1),
  }));
  if (halves.some((half) => half.items.length === 0)) return undefined;
  halves.sort((left, right) => right.items.length - left.items.length);
  return { halves, score: scoreSplit(data, settings, parent, halves) };
}

/**
 * HierNMF2's own score is highest of all for two children that rank their terms alike, which is what mixing texts
 * over the links makes of a single subject. So it is kept to Du 2018's matrices.
 */
function scoreSplit(data: Data, { plain }: Settings, parent: Topic, [large, small]: Topic[]): number {
  if (!hasText(data)) return small.items.length;
  if (plain) return splitScore(parent.weights, large.weights, small.weights);
  return splitGain(sumTexts(data, large.items), sumTexts(data, small.items));
}

function sumTexts({ text, pooling }: Data, items: Int32Array): Float64Array {
  return columnSums(
    pooling ? scaleSparse(text, columnSums(unitRows(selectRows(pooling, items)))) : selectRows(text, items),
  );
}

/** Gives `parent` children, after setting aside small halves that would split worse than any present leaf. */
function* divide(data: Data, settings: Settings, parent: Node, weakestScore: number): Steps<void> {
  for (let tries = 0, { split } = parent; split && tries < OUTLIER_TRIES; tries++) {
    const [large, small] = split.halves;
    const minor = yield* createNode(data, settings, small);
    const isSmall = small.items.length < OUTLIER_SHARE * (small.items.length + large.items.length);
    if (!isSmall || (minor.split?.score ?? 0) >= weakestScore) {
      parent.children = [yield* createNode(data, settings, large), minor];
      return;
    }
    split = yield* trialSplit(data, settings, { ...large, weights: parent.weights });
  }
  parent.split = undefined;
}

function* recoverFlat(
  data: Data,
  settings: Settings,
  leaves: Node[],
): Steps<Pick<Clustering, 'W' | 'H' | 'assigned'>> {
  using workspace = new Workspace();
  const problem = yield* jointProblem(workspace, data, { ...settings, k: leaves.length });
  if (!problem.X) return readClusters(problem, yield* refitLinks(problem, leaves), settings);
  const topics = leaves.map(({ weights }) => weights);
  const W = Block.from(workspace, fromColumns(data.text.columns, topics));
  return readClusters(problem, { W, H: foldInBlock(W, problem.X.forward) }, settings);
}

/** Links alone have no topics to place the items by, so the leaves' members become the start of a flat fit. */
function* refitLinks(problem: Problem, leaves: Node[]): Steps<Model> {
  const leafOf = new Int32Array(problem.items).fill(-1);
  leaves.forEach(({ items }, leaf) => items.forEach((item) => (leafOf[item] = leaf)));
  const H = new Block(problem.workspace, problem.items, leaves.length).mark(leafOf);
  if (problem.S) scaleToFit(H, problem.S);
  const model = problem.createModel(H, hals(2));
  yield* descend(model, SCHEDULES.trial, { stage: 'Finding clusters' });
  return model;
}

function toTree(node: Node, leaves: Node[]): TopicTree {
  if (node.children.length === 0) return { cluster: leaves.indexOf(node), children: [] };
  return { children: node.children.map((child) => toTree(child, leaves)) };
}
