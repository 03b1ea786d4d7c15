// Clusters that cut across topics would halve a small matter, so they give way.

import { columnOf, fromColumns, largest, rowOf, unitVector } from '../../numeric/dense.ts';
import { columnSums, selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import { type Clustering, membersOf } from '../clustering/data.ts';
import { stabilityOf } from '../clustering/flat.ts';
import { countLabels, majorities } from './labels.ts';
import { SMALLEST_NODE } from './tree.ts';

/** Puts each document in the cluster that best fits those with its label. W, H and stability are those of the result. */
export function followLabels(text: SparseMatrix, clustering: Clustering, labels: Int32Array): Clustering {
  const { W, stability, otherStarts } = clustering;
  const assigned = toMajorities(clustering.assigned, labels);
  const H = { ...clustering.H, values: clustering.H.values.slice() };
  const changed = new Set<number>();
  assigned.forEach((cluster, row) => {
    if (cluster === clustering.assigned[row]) return;
    changed.add(cluster).add(clustering.assigned[row]);
    // Its new cluster becomes its strongest, and it keeps its part in the old one.
    const amounts = rowOf(H, row);
    if (cluster >= 0) amounts[cluster] += 1.001 * largest(amounts) || 1;
  });
  const totals = columnSums(text);
  const topics = stability.map((_, cluster) =>
    changed.has(cluster) ? topicOf(text, totals, membersOf(assigned, cluster)) : columnOf(W, cluster),
  );
  const others = otherStarts?.map((other) => toMajorities(other, labels));
  // The other starts share these labels, which would flatter a cluster that they did not find.
  const agreement = others && stabilityOf(assigned, H.columns, others);
  return {
    ...clustering,
    W: fromColumns(W.rows, topics),
    H,
    assigned,
    stability: stability.map((own, cluster) => own && Math.min(own, agreement?.[cluster] ?? own)),
    otherStarts: others,
  };
}

function toMajorities(assigned: Int32Array, labels: Int32Array): Int32Array {
  const [clusterSizes, sizes] = [countLabels(assigned), countLabels(labels)];
  // By plain majority, the largest cluster would win every scattered topic and become a catch-all.
  const homes = majorities(labels, assigned, (cluster) => 1 / Math.sqrt(clusterSizes[cluster]));
  const follows = (row: number): boolean => labels[row] >= 0 && sizes[labels[row]] >= SMALLEST_NODE;
  const followed = labels.map((label, row) => (follows(row) ? homes[label] : assigned[row]));
  // The strays of a cluster that has lost all its topics are no cluster.
  const [before, after] = [assigned, followed].map(
    (clusters) => new Set(clusters.filter((_, row) => follows(row))),
  );
  return followed.map((cluster) => (before.has(cluster) && !after.has(cluster) ? -1 : cluster));
}

/** What the members' mean text has beyond that of the other documents. */
export function topicOf(text: SparseMatrix, totals: Float64Array, members: Int32Array): Float32Array {
  const others = Math.max(1, text.rows - members.length);
  return unitVector(
    Float32Array.from(columnSums(selectRows(text, members)), (sum, term) =>
      Math.max(0, sum - ((totals[term] - sum) * members.length) / others),
    ),
  );
}
