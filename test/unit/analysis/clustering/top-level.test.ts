import { expect, test } from 'vitest';
import { countClusters } from '../../../../app/analysis/clustering/count-clusters.ts';
import { clusterSizes } from '../../../../app/analysis/clustering/data.ts';
import { clusterFlat } from '../../../../app/analysis/clustering/flat.ts';
import { strengthenLinks } from '../../../../app/analysis/clustering/weak-links.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { splitCatchAlls } from '../../../../app/analysis/topics/divide.ts';
import { tieThreads } from '../../../../app/analysis/topics/find.ts';
import { zeros } from '../../../../app/numeric/dense.ts';
import { filterEntries, rowSums } from '../../../../app/numeric/sparse.ts';
import { plant, settings } from './planted.ts';

const apart = (truth: Int32Array) => truth.map((_, row) => row);
const sum = (values: Float64Array) => values.reduce((a, b) => a + b);

test.each([
  [3, 3],
  [18, 18],
  [32, 25],
])('%i planted subjects are counted as %i', (subjects, k) => {
  const { data, truth } = plant(Array(subjects).fill(30), { links: 'none' });
  expect(countClusters(complete(tieThreads(data, apart(truth))), 0)).toBe(k);
});

test('similar texts stand in for links only where those are weak', () => {
  for (const links of ['citations', 'people'] as const) {
    const { data, truth } = plant([40, 40, 40], { links });
    expect(complete(strengthenLinks(data, apart(truth))).data).toBe(data);
  }
  const { data, truth } = plant([40, 40, 40], { links: 'none' });
  const pairs = truth.map((_, row) => row >> 1);
  const { citations } = complete(strengthenLinks(data, pairs)).data;
  const inside = filterEntries(citations, (_, row, other) => truth[row] === truth[other]);
  expect(Math.min(...rowSums(inside))).toBeGreaterThan(0);
  expect(sum(rowSums(inside))).toBeGreaterThan(0.95 * sum(rowSums(citations)));
});

test('a catch-all is split by its subjects, and even clusters are left alone', () => {
  const { data, truth } = plant([60, 60, 20, 20, 20, 20, 20, 20]);
  const assigned = truth.map((subject) => Math.max(0, subject - 1));
  const H = zeros(240, 7);
  assigned.forEach((cluster, row) => (H.values[row * 7 + cluster] = 1));
  const before = { W: zeros(data.text.columns, 7), H, assigned, stability: Array(7).fill(0.5), details: {} };
  const after = complete(splitCatchAlls(data, before, settings(7)));
  expect([...clusterSizes(after.assigned, after.H.columns)]).toEqual([60, 60, 20, 20, 20, 20, 20, 20]);
  expect(after.stability).toEqual(Array(8).fill(0.5));
  const even = complete(clusterFlat(data, settings(8)));
  expect(complete(splitCatchAlls(data, even, settings(8))).H.columns).toBe(8);
});
