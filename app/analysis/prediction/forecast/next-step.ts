const DAY = 86_400_000;
const RECENT_STEPS = 30;
/** Two working weeks: fewer could miss the weekends by chance. */
const FEWEST_WEEKDAYS = 10;
/** Drops the binary noise of sums such as 0.2 + 0.1. */
const DIGITS = 15;

/** The step after `last`, at the usual pace of `steps`. Dated steps are days since 1970. */
export function nextStep(last: number, steps: number[], dated: boolean): number {
  const recent = steps.slice(-RECENT_STEPS);
  const gap = usualGap(recent);
  if (!dated) return Number((last + gap).toPrecision(DIGITS));

  const dates = recent.map(dateOf);
  const months = usualGap(dates.map((date) => 12 * date.getUTCFullYear() + date.getUTCMonth()));
  if (gap >= 28 && recent.every((step) => dateOf(step + 1).getUTCDate() === 1))
    return addMonths(last + 1, months) - 1;
  if (gap >= 28 && dates.every((date) => date.getUTCDate() === dates[0].getUTCDate()))
    return addMonths(last, months);

  const skipsWeekends = gap === 1 && recent.length >= FEWEST_WEEKDAYS && !recent.some(isWeekend);
  let next = Math.round((last + gap) * DAY) / DAY;
  while (skipsWeekends && isWeekend(next)) next++;
  return next;
}

/** The lower median, since a missing value only ever widens a gap. */
function usualGap(steps: number[]): number {
  const gaps = steps.slice(1).map((step, at) => step - steps[at]);
  return gaps.sort((left, right) => left - right).at((gaps.length - 1) >> 1) ?? 1;
}

function dateOf(step: number): Date {
  return new Date(Math.round(step * DAY));
}

function addMonths(step: number, months: number): number {
  const date = dateOf(step);
  return date.setUTCMonth(date.getUTCMonth() + months) / DAY;
}

function isWeekend(step: number): boolean {
  return dateOf(step).getUTCDay() % 6 === 0;
}
