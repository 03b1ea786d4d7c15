import { expect, test } from 'vitest';
import { allNodes, type Targets } from '../../../../app/analysis/prediction/examples.ts';
import { applyMean, neighbourMean, neighboursFrom } from '../../../../app/analysis/prediction/links.ts';
import type { LinkGraph } from '../../../../app/analysis/prediction/examples.ts';
import { node2vecTables } from '../../../../app/analysis/prediction/node2vec.ts';
import { findInfluence } from '../../../../app/analysis/prediction/influence.ts';
import { sampleAround } from '../../../../app/analysis/prediction/sampling.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { dot, fromColumns, rowOf, selectDenseRows } from '../../../../app/numeric/dense.ts';
import { createRandom } from '../../../../app/numeric/random.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';
import { largestDifference, randomMatrix, toyNodes } from './toy.ts';

function graphOf(
  count: number,
  links: number[][],
  hyperedges: number[][] = [],
  direction = 'both' as const,
): LinkGraph {
  const part = (index: number) => links.map((link) => link[index] ?? 1);
  return {
    neighbours: neighboursFrom(fromEntries(count, count, part(0), part(1), part(2)), direction),
    hyperedges: fromEntries(
      hyperedges.length,
      count,
      hyperedges.flatMap((members, edge) => members.map(() => edge)),
      hyperedges.flat(),
    ),
  };
}

const meanOf = (graph: LinkGraph, values: number[]) =>
  applyMean(neighbourMean(graph), fromColumns(values.length, [values])).values;
const classesOf = (count: number): Targets => ({
  kind: 'classes',
  values: new Float32Array(count),
  classCount: 1,
});

test.each([
  [
    'both ways, as in equation 9',
    graphOf(4, [
      [0, 1],
      [1, 0],
      [1, 2],
    ]),
    [9, 18, 24, 60],
  ],
  [
    'from the cited',
    graphOf(
      4,
      [
        [0, 1],
        [1, 2],
      ],
      [],
      'cited',
    ),
    [9, 24, 36, 60],
  ],
  [
    'from the citing',
    graphOf(
      4,
      [
        [0, 1],
        [1, 2],
      ],
      [],
      'citing',
    ),
    [6, 9, 24, 60],
  ],
  [
    'by weight, in any unit',
    graphOf(
      4,
      [
        [0, 1, 300],
        [0, 2, 100],
      ],
      [],
      'cited',
    ),
    [14, 12, 36, 60],
  ],
  ['with a hyperedge as one neighbour', graphOf(4, [], [[0, 1, 2], [3]]), [15, 16.5, 22.5, 60]],
  ['with a hyperedge of two as a link', graphOf(4, [[1, 2]], [[0, 1]]), [9, 18, 24, 60]],
])('the neighbour mean is taken %s', (_, graph, expected) => {
  expect(largestDifference(meanOf(graph, [6, 12, 36, 60]), expected)).toBeLessThan(1e-5);
});

test('a person on every message costs linear space', () => {
  const count = 50_000;
  const graph = graphOf(count, [], [[...allNodes(count)]]);
  expect(neighbourMean(graph).reduce((sum, { values }) => sum + values.length, 0)).toBe(4 * count);
  const support = fromColumns(count, [Float32Array.from(allNodes(count), (node) => node / count)]);
  expect([...findInfluence(graph, support, new Int32Array(count)).neighbours.subarray(-3)]).toEqual([
    count - 2,
    count - 3,
    count - 4,
  ]);
});

test('a pull is the weight of a neighbour times its support for the side', () => {
  const graph = graphOf(
    5,
    [
      [0, 1],
      [0, 2],
    ],
    [[0, 2, 3]],
  );
  const support = fromColumns(5, [
    [1, 0.4, 0.8, 0, 1],
    [0, 0.6, 0.2, 1, 0],
  ]);
  const { neighbours, pulls } = findInfluence(graph, support, Int32Array.of(0, 1, 0, 1, 0));
  expect([...neighbours.subarray(0, 2)]).toEqual([2, 1]);
  expect(largestDifference(pulls.subarray(0, 3), [(1.5 / 4) * 0.8, (1 / 4) * 0.4, 0])).toBeLessThan(1e-6);
  expect([...pulls.subarray(12)]).toEqual([0, 0, 0]);
});

test('a sample that holds all within two hops gives its labelled nodes what the whole graph does', () => {
  const { graph } = toyNodes(60);
  const split = { training: Int32Array.of(0, 9), validation: Int32Array.of(20) };
  const sample = sampleAround(graph, classesOf(60), split, { hops: 2, size: 1000, random: createRandom(0) });
  const vectors = randomMatrix(60, 2, createRandom(0));
  const twice = (on: LinkGraph, values) => applyMean([...neighbourMean(on), ...neighbourMean(on)], values);
  expect(sample.nodes.length).toBeLessThan(40);
  const sampled = selectDenseRows(
    twice(sample.graph, selectDenseRows(vectors, sample.nodes)),
    sample.training,
  );
  expect(
    largestDifference(sampled.values, selectDenseRows(twice(graph, vectors), split.training).values),
  ).toBeLessThan(1e-6);
});

test('a sample keeps to its size, with all validation nodes and some neighbours', () => {
  const graph = graphOf(5000, [], [[...allNodes(5000)]]);
  const split = { training: allNodes(3000).subarray(100), validation: allNodes(100) };
  const sample = sampleAround(graph, classesOf(5000), split, {
    hops: 2,
    size: 1000,
    random: createRandom(0),
  });
  expect([sample.nodes.length, sample.training.length]).toEqual([1000, 600]);
  expect(sample.validation.map((node) => sample.nodes[node])).toEqual(split.validation);
});

test('node2vec puts a community together, whether links or a hyperedge make it', () => {
  const ring = Array.from({ length: 10 }, (_, node) => [node, (node + 1) % 10]);
  const graph = graphOf(21, [...ring, [9, 10]], [[...allNodes(20).subarray(10)]]);
  for (const table of complete(node2vecTables(graph, 8))) {
    const likeness = (left: number, right: number) => dot(rowOf(table, left), rowOf(table, right));
    expect(likeness(3, 4)).toBeGreaterThan(likeness(3, 15) + 0.2);
    expect(likeness(15, 16)).toBeGreaterThan(likeness(15, 3) + 0.2);
    expect(likeness(20, 20)).toBe(0);
  }
});
