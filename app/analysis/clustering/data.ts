import type { DenseMatrix } from '../../numeric/dense.ts';
import { selectColumns, selectRows, type SparseMatrix } from '../../numeric/sparse.ts';

/** The items to cluster, which are documents unless `pooling` is given. */
export interface Data {
  /** documents × terms, with rows of unit length. */
  text: SparseMatrix;
  /** items × items, symmetric, with an empty diagonal. */
  citations: SparseMatrix;
  /** vertices × items: the people and threads that tie items together. M in Du 2018. */
  incidence: SparseMatrix;
  /** items × documents, where an item's text is that of several documents. */
  pooling?: SparseMatrix;
}

export interface Settings {
  k: number;
  seed: number;
  starts: number;
  /** From 0, text alone, to 1, links alone. At a half each has its usual weight. */
  balance: number;
  /** In place of the weights that follow from the balance. */
  alpha?: number;
  beta?: number;
  /** Factorises Du 2018's matrices, without the additions in weighting.ts. */
  plain: boolean;
  /** Also solves and reads the result as Du 2018 does: no extrapolation, and the largest entry of H as it is. */
  paper: boolean;
  solver: 'hals' | 'pivoting';
}

export interface Clustering {
  /** terms × k: each cluster's topic. */
  W: DenseMatrix;
  /** items × k: how much of each topic an item has. A row divided by its sum is the item's soft membership. */
  H: DenseMatrix;
  /** Item to cluster, from 0, or −1 where it has too little in common with any. */
  assigned: Int32Array;
  /** Cluster to its mean best F1 with the clusters of the other starts, or null if there were none. */
  stability: (number | null)[];
  /** `assigned` of those other starts, each in its own numbering. */
  otherStarts?: Int32Array[];
  /** What the method worked out for itself. */
  details: Record<string, number>;
  tree?: TopicTree;
}

export interface TopicTree {
  /** Set at the leaves only. */
  cluster?: number;
  children: TopicTree[];
}

export function itemCount({ citations }: Data): number {
  return citations.rows;
}

export function entryCount({ rows, offsets }: SparseMatrix): number {
  return offsets[rows];
}

export function hasText({ text }: Data): boolean {
  return text.values.some((weight) => weight > 0);
}

/** Whether anything ties two items together. */
export function hasLinks({ citations, incidence }: Data): boolean {
  return (
    entryCount(citations) > 0 ||
    incidence.offsets.some((end, row) => row > 0 && end - incidence.offsets[row - 1] > 1)
  );
}

/** `items` must ascend. Links to other items are dropped. */
export function selectItems({ text, citations, incidence, pooling }: Data, items: Int32Array): Data {
  return {
    text: pooling ? text : selectRows(text, items),
    citations: selectColumns(selectRows(citations, items), items),
    incidence: selectColumns(incidence, items),
    pooling: pooling && selectRows(pooling, items),
  };
}

export function membersOf(assigned: Int32Array, cluster: number): Int32Array {
  return assigned.map((_, item) => item).filter((item) => assigned[item] === cluster);
}

export function clusterSizes(assigned: Int32Array, k: number): Int32Array {
  const sizes = new Int32Array(k);
  for (const cluster of assigned) if (cluster >= 0) sizes[cluster]++;
  return sizes;
}
