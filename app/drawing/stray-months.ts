import { utcMonth } from 'd3-time';
import type { Count } from '../protocol/documents.ts';

/** Up to this share of the documents, in up to so many months, are stray beyond a gap of more than so many. */
const STRAY = [
  { share: 0.01, months: Infinity, gap: 24 },
  { share: 0.002, months: Infinity, gap: 12 },
  // A mail program's date for "none", such as 1970 or 1979, can be on many.
  { share: 0.1, months: 3, gap: 120 },
];

/** How many of the first months are so few and so far from the rest that they are better left out. */
function countStray(months: Count<number>[], total: number): number {
  let stray = 0;
  let seen = 0;
  for (let index = 1; index < months.length; index++) {
    seen += months[index - 1].count;
    const apart = Math.abs(utcMonth.count(new Date(months[index - 1].value), new Date(months[index].value)));
    const share = seen / total;
    if (STRAY.some((limit) => share <= limit.share && index <= limit.months && apart > limit.gap))
      stray = index;
  }
  return stray;
}

/** A few mistyped years at either end would squeeze all the rest of an axis into one bar. */
export function withoutStrayMonths(months: Count<number>[]): Count<number>[] {
  const total = months.reduce((sum, { count }) => sum + count, 0);
  return months.slice(countStray(months, total), months.length - countStray(months.toReversed(), total));
}
