/** Divides one cluster by spherical k-means over its documents' words and their shares of other clusters. */
import { columnNorms, columnOf, type DenseMatrix, rowArgmax, rowOf, zeros } from '../../numeric/dense.ts';
import { type Random, sampleIndices } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import {
  columnCounts,
  columnSums,
  multiply,
  selectColumns,
  selectRows,
  SparseBuilder,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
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
  const groups = kMeans(sample, wanted, random);
  if (groups.length < 2) return undivided(counts.rows);

  const sums = groupSums(transpose(sample), groups);
  const affinity = cosines(features, sums);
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
  const builder = new SparseBuilder();
  for (let row = 0; row < texts.rows; row++) {
    for (let at = texts.offsets[row]; at < texts.offsets[row + 1]; at++) {
      builder.add(texts.indices[at], texts.values[at]);
    }
    rowOf(shares, row).forEach((share, column) => {
      if (share >= LEAST_SHARE && column !== own - 1) builder.add(texts.columns + column, share);
    });
    builder.endRow();
  }
  return builder.build(texts.columns + shares.columns);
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
function kMeans(features: SparseMatrix, count: number, random: Random): number[][] {
  const byFeature = transpose(features);
  let groups = Array.from(sampleIndices(features.rows, count, random), (row) => [row]);
  for (let sweep = 0; sweep < SWEEPS && groups.length > 1; sweep++) {
    const nearest = rowArgmax(cosines(features, groupSums(byFeature, groups)));
    const smallest = sweep < SWEEPS / 2 ? 1 : SMALLEST_SUBCLUSTER;
    groups = groupRows(nearest, groups.length).filter((rows) => rows.length >= smallest);
  }
  return groups;
}

/** features × groups */
function groupSums(byFeature: SparseMatrix, groups: readonly number[][]): DenseMatrix {
  const indicator = zeros(byFeature.columns, groups.length);
  groups.forEach((rows, group) => {
    for (const row of rows) indicator.values[row * groups.length + group] = 1;
  });
  return multiply(byFeature, indicator);
}

function cosines(features: SparseMatrix, centroids: DenseMatrix): DenseMatrix {
  const norms = columnNorms(centroids);
  const { rows, columns, values } = multiply(features, centroids);
  for (let row = 0, at = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) values[at++] /= norms[column] || 1;
  return { rows, columns, values };
}
