import { type TimeInterval, utcMonth, utcYear } from 'd3-time';
import { withoutStrayMonths } from '../../app/drawing/stray-months.ts';
import type { Count } from '../../app/protocol/documents.ts';
import type { Filter } from '../../app/protocol/filter.ts';
import { formatMonth } from './format.ts';

export interface Period {
  /** Local dates; `until` is not included. */
  since: number;
  until: number;
  label: string;
  count: number;
}

const LABEL_WIDTH = 62;
const TICK_STEPS_IN_MONTHS = [1, 3, 6, 12, 24, 60, 120, 240, 600, 1200];
const LENGTHS_IN_MONTHS = [1, 3, 12, 60, 120];

function monthsBetween(since: number, until: number): number {
  return utcMonth.count(new Date(since), new Date(until));
}

/** Calendar quarters, decades and the like. */
function intervalOf(months: number): TimeInterval {
  return (months < 12 ? utcMonth.every(months) : utcYear.every(months / 12)) ?? utcMonth;
}

function describe(start: Date, length: number): string {
  const year = start.getUTCFullYear();
  if (length === 1) return formatMonth(start.getTime());
  if (length === 3) return `Q${start.getUTCMonth() / 3 + 1} ${year}`;
  return length === 12 ? String(year) : `${year}–${year + length / 12 - 1}`;
}

export function totalOf(counts: { count: number }[]): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

/** Gathers months into about `most` periods or fewer, with none missing between the first and the last. */
export function toPeriods(allMonths: Count<number>[], most: number): Period[] {
  if (allMonths.length === 0) return [];
  const months = withoutStrayMonths(allMonths);
  const [first, last] = [months[0].value, months[months.length - 1].value];
  const length = LENGTHS_IN_MONTHS.find((candidate) => monthsBetween(first, last) / candidate < most) ?? 1200;
  const interval = intervalOf(length);
  const periods = interval.range(interval.floor(new Date(first)), new Date(last + 1)).map((start) => ({
    since: start.getTime(),
    until: interval.offset(start).getTime(),
    label: describe(start, length),
    count: 0,
  }));
  return recount(periods, months);
}

/** The same periods, with the counts of other months. */
export function recount(periods: Period[], months: Count<number>[]): Period[] {
  return periods.map((period) => ({
    ...period,
    count: totalOf(months.filter(({ value }) => value >= period.since && value < period.until)),
  }));
}

/** The axis labels of periods across `width` pixels, by index: on round dates, and never overlapping. */
export function toTicks(periods: Period[], width: number): Map<number, string> {
  if (periods.length === 0) return new Map();
  const length = monthsBetween(periods[0].since, periods[0].until);
  const room = Math.ceil((periods.length * LABEL_WIDTH) / Math.max(width, 1));
  const step = TICK_STEPS_IN_MONTHS.find((months) => months >= room * length);
  const ticks = periods.flatMap(({ since, label }, index): [number, string][] => {
    const start = new Date(since);
    if (!step || intervalOf(step).floor(start) < start || index + room / 2 > periods.length) return [];
    return [[index, step >= 12 ? String(start.getUTCFullYear()) : label]];
  });
  return new Map(ticks.length > 0 ? ticks : [[0, periods[0].label]]);
}

/** Narrows a filter to the time from the start of `first` to the end of `last`. */
export function within(filter: Filter, first: Pick<Period, 'since' | 'until'>, last = first): Filter {
  return {
    ...filter,
    since: Math.max(first.since, filter.since ?? -Infinity),
    until: Math.min(last.until, filter.until ?? Infinity),
  };
}
