// How well two groupings of the same items agree.

import { columnCounts, fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';

/** Each item's group, from 0, or −1 for none; or, where groups overlap, an items × groups indicator matrix. */
export type Grouping = Int32Array | SparseMatrix;

interface Contingency {
  /** first groups × second groups: how many items each pair shares. */
  shared: SparseMatrix;
  firstSizes: Int32Array;
  secondSizes: Int32Array;
}

function indicator(grouping: Grouping): SparseMatrix {
  if (!(grouping instanceof Int32Array)) return grouping;
  const items = grouping.map((_, item) => item).filter((item) => grouping[item] >= 0);
  const groups = grouping.reduce((most, group) => Math.max(most, group + 1), 0);
  return fromEntries(
    grouping.length,
    groups,
    items,
    items.map((item) => grouping[item]),
  );
}

function contingency(first: Grouping, second: Grouping): Contingency {
  const [left, right] = [indicator(first), indicator(second)];
  const rows: number[] = [];
  const columns: number[] = [];
  for (let item = 0; item < left.rows; item++) {
    for (let l = left.offsets[item]; l < left.offsets[item + 1]; l++) {
      for (let r = right.offsets[item]; r < right.offsets[item + 1]; r++) {
        rows.push(left.indices[l]);
        columns.push(right.indices[r]);
      }
    }
  }
  const shared = fromEntries(left.columns, right.columns, rows, columns);
  return { shared, firstSizes: columnCounts(left), secondSizes: columnCounts(right) };
}

/** For each group of `first`, its F1 with the group of `second` that matches it best; NaN if it is empty. */
export function bestMatches(first: Grouping, second: Grouping): Float64Array {
  const { shared, firstSizes, secondSizes } = contingency(first, second);
  return Float64Array.from(firstSizes, (size, group) => {
    let best = size > 0 ? 0 : NaN;
    for (let at = shared.offsets[group]; at < shared.offsets[group + 1]; at++) {
      best = Math.max(best, (2 * shared.values[at]) / (size + secondSizes[shared.indices[at]]));
    }
    return best;
  });
}

/** Du 2018's score: the mean best F1, taken in both directions. One group for everything can do well on it. */
export function averageF1(first: Grouping, second: Grouping): number {
  const mean = (scores: Float64Array): number => {
    const real = scores.filter((score) => !Number.isNaN(score));
    return real.reduce((sum, score) => sum + score / real.length, 0);
  };
  return (mean(bestMatches(first, second)) + mean(bestMatches(second, first))) / 2;
}

/** Mutual information over the mean of the two entropies. The items without a group count as one more group. */
export function normalisedMutualInformation(first: Int32Array, second: Int32Array): number {
  const shift = (groups: Int32Array): Int32Array => groups.map((group) => group + 1);
  const { shared, firstSizes, secondSizes } = contingency(shift(first), shift(second));
  const apart = entropy(firstSizes, first.length) + entropy(secondSizes, first.length);
  return apart > 0 ? Math.max(0, 2 - (2 * entropy(shared.values, first.length)) / apart) : 1;
}

function entropy(counts: Iterable<number>, total: number): number {
  let sum = 0;
  for (const count of counts) if (count > 0) sum -= (count / total) * Math.log(count / total);
  return sum;
}
