import { columnNorms, columnOf, type DenseMatrix, rowOf, zeros } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { distance, type Point } from '../../drawing/geometry.ts';
import type { MapCluster } from '../../protocol/map.ts';

/** Words past this many hardly change how alike two clusters are. */
const TELLING_WORDS = 200;
/** A second cluster counts where it has this much of what the document's own has. */
const MIXED = 0.5;

/** The given rows of H, each scaled to a sum of 1. Column j is cluster j + 1. */
export function sharesOf(H: DenseMatrix, rows: ArrayLike<number>): DenseMatrix {
  const { columns } = H;
  const shares = zeros(rows.length, columns);
  for (let row = 0; row < rows.length; row++) {
    const start = rows[row] * columns;
    let sum = 0;
    for (let column = 0; column < columns; column++) sum += H.values[start + column];
    for (let column = 0; column < columns && sum > 0; column++) {
      shares.values[row * columns + column] = H.values[start + column] / sum;
    }
  }
  return shares;
}

export function meanRow({ rows, columns, values }: DenseMatrix): Float32Array {
  const sums = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) sums[column] += values[at];
  }
  return Float32Array.from(sums, (sum) => sum / rows);
}

/**
 * The cosine of two clusters' words, plus the mean share that each has in the other's documents.
 * `profiles` holds each cluster's mean shares. The unassigned are like nothing.
 */
export function clusterSimilarity(
  ids: readonly number[],
  profiles: readonly Float32Array[],
  W: DenseMatrix,
): DenseMatrix {
  const norms = columnNorms(W);
  const likeness = zeros(ids.length, ids.length);
  ids.forEach((id, row) => {
    if (id === UNASSIGNED) return;
    const words = topIndices(columnOf(W, id - 1), TELLING_WORDS, 0).map((word) => rowOf(W, word));
    ids.forEach((other, column) => {
      if (other === UNASSIGNED) return;
      const overlap = words.reduce((sum, weights) => sum + weights[id - 1] * weights[other - 1], 0);
      const half = (overlap / (norms[id - 1] * norms[other - 1] || 1) + profiles[row][other - 1]) / 2;
      likeness.values[row * ids.length + column] += half;
      likeness.values[column * ids.length + row] += half;
    });
  });
  return likeness;
}

/** The unit step from `home` towards each of `others`, and none towards itself. */
export function bearingsFrom(home: Point, others: readonly Point[]): Point[] {
  return others.map((other) => {
    const length = distance(home, other) || 1;
    return { x: (other.x - home.x) / length, y: (other.y - home.y) / length };
  });
}

/** One bearing for each column of H. A cluster without documents is not on the map and draws nothing to it. */
export function clusterBearings(home: Point, clusters: readonly MapCluster[], k: number): Point[] {
  const centres = Array.from({ length: k }, () => home);
  for (const cluster of clusters) if (cluster.id !== UNASSIGNED) centres[cluster.id - 1] = cluster;
  return bearingsFrom(home, centres);
}

/** Σ weight · bearing: the way in which something is drawn away from its home. */
export function meanDirection(weights: ArrayLike<number>, bearings: readonly Point[]): Point {
  let x = 0;
  let y = 0;
  for (let column = 0; column < weights.length; column++) {
    x += weights[column] * bearings[column].x;
    y += weights[column] * bearings[column].y;
  }
  return { x, y };
}

export function secondCluster(shares: Float32Array, own: number): number {
  if (own === UNASSIGNED) return UNASSIGNED;
  let second = UNASSIGNED;
  let largest = MIXED * shares[own - 1];
  for (let column = 0; column < shares.length; column++) {
    if (column === own - 1 || shares[column] <= largest) continue;
    largest = shares[column];
    second = column + 1;
  }
  return second;
}

/** The positions at which each value from 0 below `count` stands. Negative values are left out. */
export function groupRows(values: Int32Array, count: number): number[][] {
  const groups = Array.from({ length: count }, (): number[] => []);
  values.forEach((value, row) => {
    if (value >= 0) groups[value].push(row);
  });
  return groups;
}
