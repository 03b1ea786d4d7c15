import fc from 'fast-check';
import { expect, test } from 'vitest';
import { median, rowArgmax, unitDenseRows } from '../../../app/numeric/dense.ts';
import { createRandom, sampleIndices } from '../../../app/numeric/random.ts';
import { topIndices } from '../../../app/numeric/ranking.ts';
import {
  addSparse,
  columnSums,
  fromEntries,
  multiply,
  rowSums,
  scaleSparse,
  selectColumns,
  selectRows,
  transpose,
  undirected,
  unitRows,
} from '../../../app/numeric/sparse.ts';
import {
  expectClose,
  flip,
  mix,
  randomRows,
  rowsOf,
  sumOf,
  tabulate,
  times,
  toDense,
  toSparse,
} from './naive.ts';

const SEEDED = { seed: 3, numRuns: 50 };
const size = fc.integer({ min: 1, max: 12 });
const pairs = fc.tuple(size, size, fc.nat()).map(([rows, columns, seed]) => {
  const random = createRandom(seed);
  return [randomRows(rows, columns, random, 0.3), randomRows(rows, columns, random, 0.3)];
});

test('sparse operations agree with dense ones', () => {
  fc.assert(
    fc.property(pairs, ([A, B]) => {
      const a = toSparse(A);
      const even = (_: unknown, at: number) => at % 2 === 0;
      expect(transpose(a)).toEqual(toSparse(flip(A)));
      expect(rowsOf(selectRows(a, [A.length - 1, 0, 0]))).toEqual([A.at(-1), A[0], A[0]]);
      expect(rowsOf(selectColumns(a, [...A[0].keys()].filter(even)))).toEqual(
        A.map((row) => row.filter(even)),
      );
      expectClose(rowsOf(addSparse(a, toSparse(B))), mix(1, A, 1, B));
      expectClose(rowsOf(multiply(a, toDense(flip(B)))), times(A, flip(B)));
      expectClose([[...rowSums(a), ...columnSums(a)]], [[...A, ...flip(A)].map(sumOf)]);
      expectClose(
        rowsOf(scaleSparse(a, [...A.keys()], [...A[0].keys()])),
        tabulate(a.rows, a.columns, (row, column) => row * column * A[row][column]),
      );
      const unit = A.map((row) => row.map((value) => value && value / Math.hypot(...row)));
      expectClose(rowsOf(unitRows(a)), unit);
      expectClose(rowsOf(unitDenseRows(toDense(A))), unit);
    }),
    SEEDED,
  );
});

test('entries in any order are sorted, and repeats summed', () => {
  expect(fromEntries(2, 3, [1, 0, 1, 1], [2, 1, 0, 2], [1, 2, 3, 4])).toEqual(
    toSparse([
      [0, 2, 0],
      [3, 0, 5],
    ]),
  );
});

test('an undirected graph has no weights and no loops', () => {
  const links = fromEntries(3, 3, [0, 1, 1, 2], [1, 0, 2, 2], [5, 2, 3, 4]);
  expect(rowsOf(undirected(links)).flat()).toEqual([0, 1, 0, 1, 0, 1, 0, 1, 0]);
});

test('the top indices are those of a stable sort', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -5, max: 9 }), { size: 'medium' }),
      fc.nat(12),
      (values, count) => {
        const sorted = [...values.keys()]
          .filter((at) => values[at] > 0)
          .sort((a, b) => values[b] - values[a]);
        expect(topIndices(values, count, 0)).toEqual(sorted.slice(0, count));
      },
    ),
    SEEDED,
  );
});

test('a row of zeros has no largest column, and nothing has a median of zero', () => {
  expect([...rowArgmax({ rows: 2, columns: 2, values: Float32Array.of(0, 0, 1, 2) })]).toEqual([-1, 1]);
  expect([median(Float32Array.of(10, 2, 9)), median(new Float32Array())]).toEqual([9, 0]);
});

test('a sample is distinct and ascending, and follows its seed', () => {
  const sample = (seed: number) => [...sampleIndices(100, 30, createRandom(seed))];
  expect([...new Set(sample(1))].sort((a, b) => a - b)).toEqual(sample(1));
  expect(sample(1)).toHaveLength(30);
  expect(sample(2)).not.toEqual(sample(1));
});
