import { expect, test } from 'vitest';
import { putClosestFirst } from '../../../../app/analysis/suggestion/closest.ts';
import { total } from '../../../../app/numeric/dense.ts';
import { createRandom } from '../../../../app/numeric/random.ts';

test('the closest text before any day leads the list for that day, whatever it scored', () => {
  const random = createRandom(0);
  const cosines = new Float32Array(200).map(() => 0.41 + 0.38 * random());
  const dates = new Float64Array(200).map((_, row) => (row % 7 === 0 ? NaN : Math.floor(50 * random())));
  const scores = putClosestFirst(
    cosines.map((cosine) => 1 - cosine),
    cosines,
    dates,
  );
  expect(total(scores)).toBeCloseTo(1, 4);
  const rows = [...cosines.keys()];
  const lists = [rows, ...rows.slice(1, 51).map((day) => rows.filter((row) => dates[row] < day))];
  for (const list of lists) {
    const first = (by) => list.toSorted((one, other) => by[other] - by[one])[0];
    expect(first(scores)).toBe(first(cosines));
  }
});

test('near copies lead too, and a distant or outdone text keeps its place', () => {
  const cosines = Float32Array.of(0.3, 0.5, 0.95, 0.6, 0.9, 0);
  const scores = putClosestFirst(
    Float32Array.of(1, 2, 3, 4, 5, 6),
    cosines,
    Float64Array.of(1, 2, 3, 4, 5, 6),
  );
  expect([...scores.keys()].sort((one, other) => scores[other] - scores[one])).toEqual([2, 4, 1, 5, 3, 0]);
});
