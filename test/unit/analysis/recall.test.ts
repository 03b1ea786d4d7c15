import { expect, test } from 'vitest';
import { contest } from '../../../app/analysis/review/contest.ts';
import { drawsNeeded, missedInterval } from '../../../app/analysis/review/recall.ts';
import { createRandom } from '../../../app/numeric/random.ts';
import { simulateReview } from '../../review-simulation.ts';

const noes = (count: number, found: number, undecided: number) =>
  Array.from({ length: count }, (_, at) => ({ found, undecided: undecided - at, isHit: false }));

test.each([
  { documents: 200, relevant: 50, lift: 10, queue: 65, draws: 200, look: 1 },
  { documents: 200, relevant: 40, lift: 10, queue: 10, draws: 10, look: 1 },
])('the interval holds at every look together, in 95% of reviews: %o', (scenario) => {
  const random = createRandom(1);
  const reviews = Array.from({ length: 100 }, () => simulateReview(scenario, random));
  expect(reviews.filter(({ held }) => held).length).toBeGreaterThanOrEqual(95);
  // An interval of all values would hold too, but never let a review stop early.
  expect(reviews.filter(({ undecided }) => undecided > 40).length).toBeGreaterThan(50);
});

test('with no draw anything may be missed, and with all drawn nothing is', () => {
  expect(missedInterval([], 10, 90)).toEqual({ fewest: 0, most: 90 });
  expect(missedInterval(noes(90, 10, 90), 10, 0)).toEqual({ fewest: 0, most: 0 });
});

test('as many noes as are said to be needed show the target', () => {
  const count = drawsNeeded([], 200, 5000, 0.8);
  expect(missedInterval(noes(count, 200, 5000), 200, 5000 - count).most).toBeLessThanOrEqual(50);
  expect(missedInterval(noes(count >> 1, 200, 5000), 200, 5000 - (count >> 1)).most).toBeGreaterThan(50);
});

test('a challenger wins by a clear lead, and not by one swap', () => {
  const positives = Array.from({ length: 10 }, (_, at) => 10 + at);
  const negatives = Array.from({ length: 10 }, (_, at) => at);
  const perfect = Float32Array.from({ length: 20 }, (_, at) => at);
  const swapped = perfect.with(9, 10).with(10, 9);
  const mixed = perfect.map((at) => at % 10);
  expect(contest(mixed, perfect, positives, negatives)).toEqual({ holder: 0.5, challenger: 1, isWon: true });
  expect(contest(swapped, perfect, positives, negatives)).toMatchObject({ challenger: 1, isWon: false });
  expect(contest(perfect, mixed, positives, negatives).isWon).toBe(false);
});
