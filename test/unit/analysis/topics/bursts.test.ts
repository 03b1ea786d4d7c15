import { expect, test } from 'vitest';
import { findBursts } from '../../../../app/analysis/topics/bursts.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';

/** The corpus itself swells tenfold in the middle. */
const volume = Int32Array.from({ length: 100 }, (_, at) => (at >= 40 && at < 60 ? 1000 : 100));

function draw(seed: number, percentAt: (period: number) => number) {
  const random = createRandom(seed);
  return volume.map(
    (all, at) => Array.from({ length: all }).filter(() => randomInteger(random, 100) < percentAt(at)).length,
  );
}

test('a topic that only follows the volume of the corpus seldom bursts', () => {
  const bursting = Array.from({ length: 40 }, (_, seed) =>
    findBursts(
      draw(seed, () => 5),
      volume,
    ),
  ).filter((bursts) => bursts.length > 0);
  expect(bursting.length).toBeLessThan(8);
  expect(bursting.flat().filter(({ first }) => first >= 40 && first < 60)).toEqual([]);
});

test('a raised share is found in a quiet time, the strongest first', () => {
  const counts = volume.map((all, at) => (at >= 80 && at <= 85 ? 40 : at >= 10 && at <= 12 ? 25 : all / 50));
  expect(findBursts(counts, volume)).toMatchObject([
    { first: 80, last: 85 },
    { first: 10, last: 12 },
  ]);
});

test('empty periods neither lengthen nor divide a burst, and all or nothing has none', () => {
  const all = Int32Array.of(90, 90, 0, 10, 0, 10, 0, 90);
  expect(findBursts(Int32Array.of(0, 0, 0, 10, 0, 10, 0, 0), all)).toMatchObject([
    { first: 3, last: 5, count: 20 },
  ]);
  expect(findBursts(all, all)).toEqual([]);
  expect(findBursts(new Int32Array(8), all)).toEqual([]);
});

test('a long silence ends a burst', () => {
  const counts = Int32Array.from({ length: 30 }, (_, at) => (at === 0 ? 20 : at === 20 ? 10 : 0));
  expect(findBursts(counts, counts.with(29, 500))).toMatchObject([
    { first: 0, last: 0 },
    { first: 20, last: 20 },
  ]);
});
