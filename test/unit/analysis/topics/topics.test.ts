import { expect, test } from 'vitest';
import { typicality } from '../../../../app/analysis/clustering/describe.ts';
import { divideSlots, sunflowerSlot } from '../../../../app/analysis/layout/slots.ts';
import { divideByTopics } from '../../../../app/analysis/layout/topics.ts';
import { averageF1 } from '../../../../app/analysis/metrics/agreement.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { divideClusters } from '../../../../app/analysis/topics/divide.ts';
import { findTopics, tieThreads } from '../../../../app/analysis/topics/find.ts';
import { followLabels } from '../../../../app/analysis/topics/follow.ts';
import { buildTree } from '../../../../app/analysis/topics/tree.ts';
import { convexHull, insidePolygon } from '../../../../app/drawing/geometry.ts';
import { columnOf, fromColumns, rowArgmax, zeros } from '../../../../app/numeric/dense.ts';
import { topIndices } from '../../../../app/numeric/ranking.ts';
import { plant, settings, WORDS_PER_SUBJECT } from '../clustering/planted.ts';

/** From pairs of a value and how often it is repeated. */
const repeated = (...runs: [number, number][]) =>
  Int32Array.from(runs.flatMap(([value, count]) => Array(count).fill(value)));

test.each(['citations', 'people', 'none'] as const)('planted matters are found, with links: %s', (links) => {
  const { data, truth } = plant([...Array(16).fill(30), 12, 12], { links });
  const { matters, topics } = complete(
    findTopics(
      complete(
        tieThreads(
          data,
          truth.map((_, row) => row),
        ),
      ),
      0,
    ),
  );
  expect(averageF1(matters, truth)).toBeGreaterThan(0.95);
  expect(new Set(Array.from(matters, (matter, row) => `${matter} ${topics[row]}`)).size).toBe(
    new Set(matters).size,
  );
});

test('a thread is never parted, and no topic crosses the clusters that it must keep within', () => {
  const { data, truth } = plant([40, 40, 40]);
  const threads = truth.map((_, row) => row % 100);
  const within = threads.map((thread) => thread % 2);
  const { matters, topics } = complete(findTopics(complete(tieThreads(data, threads)), 0, within));
  expect(matters.slice(100)).toEqual(matters.slice(0, 20));
  expect(new Set(Array.from(topics, (topic, row) => `${topic} ${within[row]}`)).size).toBe(
    new Set(topics).size,
  );
});

test('a cluster that gains a topic has its words, memberships and stability', () => {
  const { data, truth } = plant([30, 30, 20]);
  const assigned = repeated([0, 30], [1, 30], [0, 8], [1, 12]);
  const H = fromColumns(
    80,
    [0, 1].map((cluster) => Float32Array.from(assigned, (own) => Number(own === cluster))),
  );
  const otherStarts = [repeated([0, 30], [1, 30], [0, 20])];
  const before = { W: zeros(data.text.columns, 2), H, assigned, stability: [1, 1], otherStarts, details: {} };
  const after = followLabels(data.text, before, truth);
  expect(after.assigned).toEqual(repeated([0, 30], [1, 50]));
  expect(rowArgmax(after.H)).toEqual(after.assigned);
  const subjectsOf = (cluster: number) =>
    new Set(
      topIndices(columnOf(after.W, cluster), 50, 0).map((term) => Math.floor(term / WORDS_PER_SUBJECT)),
    );
  expect([subjectsOf(0), subjectsOf(1)]).toEqual([new Set([0]), new Set([1, 2])]);
  expect(Math.min(...typicality(data.text, after))).toBeGreaterThan(0);
  expect(after.stability).toEqual([expect.closeTo(0.75), expect.closeTo(0.75)]);
});

test('clusters give way to topics only if they may, cut across them, and do not rest on citations', () => {
  const moves = (links: 'people' | 'citations', strayed: number, mayMove: boolean) => {
    const { data, truth } = plant(Array(8).fill(30), { links });
    const assigned = truth.map((subject, row) => (subject % 2) ^ Number(row % 30 < strayed));
    const before = {
      W: zeros(data.text.columns, 2),
      H: zeros(240, 2),
      assigned,
      stability: [1, 1],
      details: {},
    };
    const threads = truth.map((_, row) => row);
    const { clustering } = complete(
      divideClusters(data, before, { threads, settings: settings(3), mayMove }),
    );
    return averageF1(clustering.assigned, assigned) < 1;
  };
  expect(moves('people', 13, true)).toBe(true);
  expect([moves('people', 13, false), moves('people', 5, true), moves('citations', 13, true)]).not.toContain(
    true,
  );
});

test('the tree has no tiny node and none that repeats its parent, and the map follows it', () => {
  const assigned = repeated([0, 32], [1, 20]);
  const topics = repeated([0, 20], [1, 10], [2, 2], [3, 20]);
  const matters = repeated([0, 6], [1, 12], [2, 2], [3, 10], [4, 2], [5, 19], [6, 1]);
  const { nodes, finest } = buildTree(assigned, 2, { topics, matters });
  expect(nodes.map(({ id, parent, last, rows }) => [id, parent, last, rows.length])).toEqual([
    [3, 1, 5, 20],
    [4, 3, 4, 12],
    [5, 3, 5, 6],
    [6, 1, 6, 10],
  ]);
  const named = new Map(nodes.map(({ id, parent }) => [id, { parent, name: `n${id}` }]));
  const patches = divideByTopics({ nodes: named, finest }, 1, [...Array(32).keys()]);
  expect(
    patches.map(({ keywords, parts }) => [
      keywords,
      parts.map(({ matter, members }) => [matter?.name, members.length]),
    ]),
  ).toEqual([
    [
      ['n3'],
      [
        ['n4', 12],
        ['n5', 6],
        [undefined, 2],
      ],
    ],
    [['n6'], [[undefined, 10]]],
    [[], [[undefined, 2]]],
  ]);
});

test('the patches of matters have their sizes and do not overlap', () => {
  const sizes = [90, 50, 30, 20, 5, 5];
  const patches = divideSlots(
    Array.from({ length: 200 }, (_, at) => sunflowerSlot(at)),
    sizes,
  );
  expect(patches.map(({ length }) => length)).toEqual(sizes);
  for (const patch of patches)
    expect(
      patches
        .filter((other) => other !== patch)
        .flat()
        .filter(insidePolygon(convexHull(patch))),
    ).toEqual([]);
});
