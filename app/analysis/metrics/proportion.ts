import type { Proportion } from '../../protocol/review.ts';

/** The normal quantile for 95%. */
const Z = 1.959964;

/** Wilson's score interval, which stays honest for small samples and for shares near 0 or 1. */
export function proportion(hits: number, trials: number): Proportion {
  if (trials === 0) return { hits, trials, low: 0, high: 1 };
  const centre = (hits + Z ** 2 / 2) / (trials + Z ** 2);
  const reach = (Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return { hits, trials, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}
