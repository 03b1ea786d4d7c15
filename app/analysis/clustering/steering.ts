// Changes that the analyst asks for. Each moves only the documents that it concerns, and keeps the other
// clusters in their order; a new cluster comes last.

import {
  columnOf,
  columnsOf,
  type DenseMatrix,
  fromColumns,
  largest,
  rowOf,
  unitVector,
} from '../../numeric/dense.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Steps } from '../steps.ts';
import { dropEmpty, orderBySize, replaceLeaves } from './arrange.ts';
import { type Clustering, type Data, hasText, membersOf, selectItems, type Settings } from './data.ts';
import { commonTopic, similarities } from './describe.ts';
import { clusterFlat } from './flat.ts';

/** `column` is replaced by the first of `values`, and the others are appended. */
function replaceColumn(matrix: DenseMatrix, column: number, [first, ...added]: Float32Array[]): DenseMatrix {
  return fromColumns(matrix.rows, [...columnsOf(matrix).with(column, first), ...added]);
}

export function* splitCluster(
  data: Data,
  clustering: Clustering,
  cluster: number,
  settings: Settings,
): Steps<Clustering> {
  const split = yield* halveCluster(data, clustering, cluster, settings);
  if (!split) throw new SkeinError('input', 'The documents of that cluster are too alike to be split.');
  return split;
}

/** The larger half keeps the cluster's number. Gives nothing where the documents are too alike. */
export function* halveCluster(
  data: Data,
  clustering: Clustering,
  cluster: number,
  settings: Settings,
): Steps<Clustering | undefined> {
  const { W, H, tree } = clustering;
  const members = membersOf(clustering.assigned, cluster);
  const part = selectItems(data, members);
  let halves = orderBySize(yield* clusterFlat(part, { ...settings, k: 2 }));
  // Links that join all members alike hold them together, and their words may still differ.
  if (halves.H.columns < 2 && hasText(part))
    halves = orderBySize(yield* clusterFlat(part, { ...settings, k: 2, balance: 0 }));
  if (halves.H.columns < 2) return undefined;

  const topics = columnsOf(halves.W).map(unitVector);
  const [near, far] = topics.map((topic) => similarities(data.text, topic));
  const before = columnOf(H, cluster);
  const kept = before.map(
    (amount, item) => amount * (near[item] > 0 ? near[item] / (near[item] + far[item]) : 0),
  );
  const moved = before.map((amount, item) => amount - kept[item]);
  const assigned = clustering.assigned.slice();
  members.forEach((item, member) => {
    // A member keeps its whole amount in its new cluster, which so stays its strongest.
    const amounts = rowOf(halves.H, member);
    const most = largest(amounts);
    kept[item] = most > 0 ? (before[item] * amounts[0]) / most : before[item];
    moved[item] = most > 0 ? (before[item] * amounts[1]) / most : 0;
    if (amounts[1] > amounts[0]) assigned[item] = H.columns;
  });
  return {
    W: replaceColumn(W, cluster, topics),
    H: replaceColumn(H, cluster, [kept, moved]),
    assigned,
    stability: [...clustering.stability.with(cluster, halves.stability[0]), halves.stability[1]],
    details: halves.details,
    tree: tree && replaceLeaves(tree, (leaf) => (leaf === cluster ? [leaf, H.columns] : [leaf])),
  };
}

/** The merged cluster takes the lowest of the numbers. */
export function mergeClusters(clustering: Clustering, clusters: number[]): Clustering {
  const { W, H } = clustering;
  const target = Math.min(...clusters);
  const assigned = clustering.assigned.map((cluster) => (clusters.includes(cluster) ? target : cluster));
  // Summing for outsiders too could make the merged cluster stronger than their own.
  const amounts = Float32Array.from(assigned, (own, item) => {
    const parts = clusters.map((cluster) => H.values[item * H.columns + cluster]);
    return own === target ? parts.reduce((sum, part) => sum + part) : Math.max(...parts);
  });
  return dropEmpty({
    ...clustering,
    W: replaceColumn(W, target, [commonTopic(clustering, clusters)]),
    H: replaceColumn(H, target, [amounts]),
    assigned,
    stability: clustering.stability.with(target, null),
    details: {},
  });
}
