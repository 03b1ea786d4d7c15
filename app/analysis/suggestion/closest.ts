// The citations may favour a well-known document over the one that says the same as the text, which a search
// for prior art must never bury.

import { total } from '../../numeric/dense.ts';
import { scale } from './vectors.ts';

/** Below this cosine, being the closest says little. */
const CLOSE = 0.4;
const NEAR_COPY = 0.8;

/**
 * In place: puts first, by their cosines, the near copies and each close document that no earlier one is closer
 * than. So the closest text before any day leads the list for that day, and yet no score depends on the day.
 */
export function putClosestFirst(
  scores: Float32Array,
  cosines: Float32Array,
  dates: Float64Array,
): Float32Array {
  const close: number[] = [];
  let highest = 0;
  for (let row = 0; row < scores.length; row++) {
    if (cosines[row] > CLOSE) close.push(row);
    if (scores[row] > highest) highest = scores[row];
  }
  const dateOf = (row: number): number => (Number.isNaN(dates[row]) ? Number.MAX_VALUE : dates[row]);
  close.sort((one, other) => dateOf(one) - dateOf(other) || cosines[other] - cosines[one]);
  let closest = 0;
  for (const row of close) {
    if (cosines[row] >= Math.min(closest, NEAR_COPY)) scores[row] = highest * (1 + cosines[row]);
    closest = Math.max(closest, cosines[row]);
  }
  return scale(scores, 1 / (total(scores) || 1));
}
