import { expect, test } from 'vitest';
import { coherence, graphCut, hypergraphCut } from '../../../../app/analysis/metrics/cohesion.ts';
import { createRandom } from '../../../../app/numeric/random.ts';
import { emptySparse, fromEntries, undirected } from '../../../../app/numeric/sparse.ts';

function sparse(dense: number[][]) {
  const cells = dense.flatMap((values, row) => values.map((value, column) => [row, column, value]));
  const [rows, columns, values] = [0, 1, 2].map((at) =>
    cells.filter((cell) => cell[2] > 0).map((cell) => cell[at]),
  );
  return fromEntries(dense.length, dense[0].length, rows, columns, values);
}

test('coherence is 1 for words that are never apart, 0 for independent ones and −1 for those that never meet', () => {
  const postings = sparse([
    [1, 1, 0, 0],
    [1, 1, 0, 0],
    [1, 0, 1, 0],
    [0, 0, 1, 1],
  ]);
  expect([1, 2, 3].map((term) => coherence(postings, [[0, term]]))).toEqual([1, 0, -1]);
  expect(coherence(postings, [[0], []])).toBeNull();
});

test('two triangles with one bridge lose a seventh of their links each', () => {
  const links = undirected(fromEntries(6, 6, [0, 1, 2, 3, 4, 5, 0], [1, 2, 0, 4, 5, 3, 3]));
  const clusters = Int32Array.of(0, 0, 0, 1, 1, 1);
  expect(graphCut(links, clusters, 3)).toBeCloseTo(1 / 7);
  expect(graphCut(emptySparse(6, 6), clusters, 2)).toBeNull();
});

test('the cut of a hypergraph is that of the graph it stands for', () => {
  const random = createRandom(1);
  const M = Array.from({ length: 9 }, () =>
    Array.from({ length: 20 }, () => (random() < 0.3 ? random() : 0)),
  );
  const tie = (first: number, second: number) =>
    M.reduce((sum, row) => sum + (row[first] * row[second]) / row.reduce((a, b) => a + b), 0);
  const graph = M[0].map((_, first) => M[0].map((_, second) => (first === second ? 0 : tie(first, second))));
  const clusters = Int32Array.from({ length: 20 }, (_, item) => (item % 4) - 1);
  expect(hypergraphCut(sparse(M), clusters, 3)).toBeCloseTo(graphCut(sparse(graph), clusters, 3)!, 5);
});
