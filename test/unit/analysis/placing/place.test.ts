import { expect, test } from 'vitest';
import { foldIn } from '../../../../app/analysis/clustering/fold-in.ts';
import { placeDocuments, THREAD_WEIGHT } from '../../../../app/analysis/placing/place.ts';
import { profileRun } from '../../../../app/analysis/placing/profiles.ts';
import { fromColumns, rowArgmax } from '../../../../app/numeric/dense.ts';
import { fromEntries, scaleSparse, unitRows } from '../../../../app/numeric/sparse.ts';

const matrixOf = (rows: number[][], columns: number) =>
  fromEntries(
    rows.length,
    columns,
    rows.flatMap((row, at) => row.map(() => at)),
    rows.flat(),
  );
const textOf = (...rows: number[][]) => unitRows(matrixOf(rows, 7));

// Terms 0 and 1 are those of two clusters, 2 to 5 those of their four matters, and no topic has 6.
const W = fromColumns(7, [
  [2, 0, 1, 1, 0, 0, 0],
  [0, 6, 0, 0, 3, 3, 0],
]);
const assigned = Int32Array.of(0, 0, 1, 1);
const labels = Int32Array.of(10, 11, 12, 13);
const profiles = profileRun(
  { text: textOf([0, 2], [0, 3], [1, 4], [1, 5]), people: matrixOf([[0], [1], [2], [3]], 4) },
  { W, assigned },
  labels,
);
const place = (block) => {
  const placed = placeDocuments(W, profiles, block);
  return Array.from(placed.assigned, (cluster, row) => [cluster, placed.labels[row]]);
};

test('a text goes to its cluster and matter, and one about something else to none', () => {
  const text = textOf([0, 3], [4], [6], []);
  expect(place({ text })).toEqual([
    [0, 11],
    [1, 12],
    [-1, -1],
    [-1, -1],
  ]);
  expect(rowArgmax(placeDocuments(W, profiles, { text }).H)).toEqual(Int32Array.of(0, 1, -1, -1));
});

test('a few known words among many unknown ones are no fit', () => {
  expect(place({ text: scaleSparse(textOf([0, 3]), [0.1]) })).toEqual([[-1, -1]]);
});

test('people break a tie and place an empty text, but not one that fits nothing', () => {
  expect(place({ text: textOf([0], [], [6]), people: matrixOf([[1], [3], [3]], 4) })).toEqual([
    [0, 11],
    [1, 13],
    [-1, -1],
  ]);
});

test('a thread goes as one, and a reply follows its known thread', () => {
  expect(place({ text: textOf([6], [1, 5], [0]), threads: Int32Array.of(7, 7, 9) })).toEqual([
    [1, 13],
    [1, 13],
    [0, 10],
  ]);
  const weights = scaleSparse(matrixOf([[3], [1]], 4), [THREAD_WEIGHT, THREAD_WEIGHT]);
  expect(place({ text: textOf([6], [0, 1]), links: { weights, assigned, labels } })).toEqual([
    [1, 13],
    [0, 11],
  ]);
});

test('a closed cluster takes nothing', () => {
  expect(place({ text: textOf([1, 4], [0, 1, 2, 4, 4]), isOpen: (cluster) => cluster === 0 })).toEqual([
    [-1, -1],
    [0, 10],
  ]);
});

test('a plain placing is the folding-in, with topics of unit length', () => {
  const text = textOf([0, 1, 2], [0, 1, 4, 5]);
  const folded = foldIn(W, text).values;
  placeDocuments(W, profiles, { text, plain: true }).H.values.forEach((amount, at) =>
    expect(amount).toBeCloseTo(folded[at] * Math.sqrt(at % 2 ? 54 : 6), 4),
  );
});
