/** Divides one cluster by spherical k-means over its documents' words and their shares of other clusters. */
import { numericBackend } from '../../numeric/backend.ts';
import { Block } from '../../numeric/block.ts';
import { columnOf, type DenseMatrix, rowArgmax, zeros } from '../../numeric/dense.ts';
import { apply, type Operator, type OperatorPair, sparsePair } from '../../numeric/operator.ts';
import { type Random, sampleIndices } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import {
  allocateSparse,
  columnCounts,
  columnSums,
  selectColumns,
  selectRows,
  type SparseMatrix,
} from '../../numeric/sparse.ts';
import { StripMatrix } from '../../numeric/strips.ts';
import { Workspace } from '../../numeric/workspace.ts';
import { tfidf } from '../tfidf.ts';
import { groupRows } from './memberships.ts';

const MOST_SUBCLUSTERS = 12;
const SMALLEST_SUBCLUSTER = 5;
/** The centroids are learnt from this many documents, so that a large cluster costs one pass. */
const SAMPLE = 1000;
const SWEEPS = 8;
const KEYWORDS = 3;
/** Smaller shares are noise, and leaving them out keeps the features sparse. */
const LEAST_SHARE = 0.05;

export interface Division {
  /** Each subcluster's documents, by their row in the input. */
  members: number[][];
  /** Each subcluster's words, as columns of the counts. */
  keywords: number[][];
  /** documents × subclusters: the cosine to each centroid. */
  affinity: DenseMatrix;
}

export function undivided(documents: number): Division {
  return {
    members: [Array.from({ length: documents }, (_, row) => row)],
    keywords: [[]],
    affinity: zeros(documents, 1),
  };
}

/** `counts` and `shares` have a row for each document of cluster `own`. */
export function divide(counts: SparseMatrix, shares: DenseMatrix, own: number, random: Random): Division {
  const wanted = Math.min(MOST_SUBCLUSTERS, Math.round(Math.sqrt(counts.rows) / 3));
  if (wanted < 2) return undivided(counts.rows);
  // Weighed within the cluster, the words that all its documents have count for nothing.
  const described = describe(tfidf(counts), shares, own);
  const sampled = sampleIndices(counts.rows, SAMPLE, random);
  const columns = sharedColumns(selectRows(described, sampled));
  const features = selectColumns(described, columns);
  const sample = selectRows(features, sampled);
  // One cluster's products are over before another thread has started.
  using workspace = new Workspace({ ...numericBackend(), threads: 1 });
  const pair = sparsePair(workspace, sample, wanted);
  const groups = kMeans(workspace, pair, wanted, random);
  if (groups.length < 2) return undivided(counts.rows);

  const centroids = groupSums(workspace, pair, groups);
  const sums = centroids.read();
  const affinity = cosines(new StripMatrix(workspace, features, groups.length), centroids);
  const members = groupRows(
    rowArgmax(affinity).map((subcluster) => Math.max(0, subcluster)),
    groups.length,
  );
  if (members.some((rows) => rows.length === 0)) return undivided(counts.rows);
  const totals = columnSums(sample);
  const keywords = groups.map((rows, subcluster) => {
    const excess = columnOf(sums, subcluster).map((sum, at) =>
      columns[at] < counts.columns ? sum / rows.length - totals[at] / sample.rows : 0,
    );
    return topIndices(excess, KEYWORDS, 0).map((at) => columns[at]);
  });
  return { members, keywords, affinity };
}

/** documents × (words + k) */
function describe(texts: SparseMatrix, shares: DenseMatrix, own: number): SparseMatrix {
  const { rows, columns, offsets } = texts;
  const result = allocateSparse(
    rows,
    columns + shares.columns,
    offsets[rows] + rows * Math.ceil(1 / LEAST_SHARE),
  );
  const { indices, values } = result;
  let size = 0;
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      indices[size] = texts.indices[at];
      values[size++] = texts.values[at];
    }
    for (let column = 0; column < shares.columns; column++) {
      const share = shares.values[row * shares.columns + column];
      if (share < LEAST_SHARE || column === own - 1) continue;
      indices[size] = columns + column;
      values[size++] = share;
    }
    result.offsets[row + 1] = size;
  }
  return { ...result, indices: indices.subarray(0, size), values: values.subarray(0, size) };
}

/** A feature of one document alone cannot join it to another. */
function sharedColumns(features: SparseMatrix): number[] {
  const columns: number[] = [];
  columnCounts(features).forEach((count, column) => {
    if (count > 1) columns.push(column);
  });
  return columns;
}

/** May return fewer groups than `count`: one that stays tiny is given up. */
function kMeans(workspace: Workspace, features: OperatorPair, count: number, random: Random): number[][] {
  let groups = Array.from(sampleIndices(features.forward.rows, count, random), (row) => [row]);
  for (let sweep = 0; sweep < SWEEPS && groups.length > 1; sweep++) {
    using _scope = workspace.scope();
    const nearest = rowArgmax(cosines(features.forward, groupSums(workspace, features, groups)));
    const smallest = sweep < SWEEPS / 2 ? 1 : SMALLEST_SUBCLUSTER;
    groups = groupRows(nearest, groups.length).filter((rows) => rows.length >= smallest);
  }
  return groups;
}

/** features × groups */
function groupSums(
  workspace: Workspace,
  { forward, transposed }: OperatorPair,
  groups: readonly number[][],
): Block {
  const labels = new Int32Array(forward.rows).fill(-1);
  groups.forEach((rows, group) => {
    for (const row of rows) labels[row] = group;
  });
  return apply(transposed, new Block(workspace, forward.rows, groups.length).mark(labels));
}

/** It gives the centroids unit length. */
function cosines(features: Operator, centroids: Block): DenseMatrix {
  centroids.normaliseColumns();
  return apply(features, centroids).read();
}
