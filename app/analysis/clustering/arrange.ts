import { columnOf, type DenseMatrix, fromColumns } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { type Clustering, clusterSizes, type TopicTree } from './data.ts';

/** Largest first, without the empty ones. */
export function orderBySize(clustering: Clustering): Clustering {
  const k = clustering.H.columns;
  return keepClusters(clustering, topIndices(clusterSizes(clustering.assigned, k), k, 0));
}

export function dropEmpty(clustering: Clustering): Clustering {
  const sizes = clusterSizes(clustering.assigned, clustering.H.columns);
  return keepClusters(
    clustering,
    Array.from(sizes.keys()).filter((cluster) => sizes[cluster] > 0),
  );
}

/** Numbers the clusters in the order given. */
function keepClusters(
  { W, H, assigned, stability, otherStarts, details, tree }: Clustering,
  kept: number[],
): Clustering {
  const renumbered = Array.from({ length: H.columns }, (_, cluster) => kept.indexOf(cluster));
  const select = (matrix: DenseMatrix): DenseMatrix =>
    fromColumns(
      matrix.rows,
      kept.map((cluster) => columnOf(matrix, cluster)),
    );
  return {
    W: select(W),
    H: select(H),
    assigned: assigned.map((cluster) => (cluster < 0 ? cluster : renumbered[cluster])),
    stability: kept.map((cluster) => stability[cluster]),
    otherStarts,
    details,
    tree: tree && replaceLeaves(tree, (cluster) => (renumbered[cluster] < 0 ? [] : [renumbered[cluster]])),
  };
}

/** Each leaf gives way to none, one or several. A node that is left with one child gives way to it. */
export function replaceLeaves(
  tree: TopicTree,
  replace: (cluster: number) => number[],
): TopicTree | undefined {
  const children =
    tree.cluster === undefined
      ? tree.children.flatMap((child) => replaceLeaves(child, replace) ?? [])
      : replace(tree.cluster).map((cluster) => ({ cluster, children: [] }));
  return children.length > 1 ? { children } : children.at(0);
}
