import type { Count } from '../../app/protocol/documents.ts';
import type { Filter } from '../../app/protocol/filter.ts';
import { formatMonth } from './format.ts';

export interface Period {
  /** Milliseconds in UTC; `until` is not included. */
  since: number;
  until: number;
  label: string;
  count: number;
}

const LABEL_WIDTH = 62;
const TICK_STEPS_IN_MONTHS = [1, 3, 6, 12, 24, 60, 120, 240, 600, 1200];
const LENGTHS_IN_MONTHS = [1, 3, 12, 60, 120];
/** A few mistyped years at either end would squeeze all the rest into one bar. */
const OUTLYING_SHARE = 0.01;
const OUTLYING_GAP_IN_MONTHS = 24;

function monthNumber(time: number): number {
  const date = new Date(time);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

function monthStart(month: number): number {
  return new Date(0).setUTCFullYear(0, month, 1);
}

function describe(month: number, length: number): string {
  const year = Math.floor(month / 12);
  if (length === 1) return formatMonth(monthStart(month));
  if (length === 3) return `Q${(month % 12) / 3 + 1} ${year}`;
  return length === 12 ? String(year) : `${year}–${year + length / 12 - 1}`;
}

/** How many of the first months are so few and so far from the rest that they are better left out. */
function countOutlying(months: Count<number>[], total: number): number {
  let outlying = 0;
  let seen = 0;
  for (let index = 1; index < months.length; index++) {
    seen += months[index - 1].count;
    if (seen > total * OUTLYING_SHARE) break;
    const gap = Math.abs(monthNumber(months[index].value) - monthNumber(months[index - 1].value));
    if (gap > OUTLYING_GAP_IN_MONTHS) outlying = index;
  }
  return outlying;
}

export function totalOf(counts: { count: number }[]): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

/** Gathers months into about `most` periods or fewer, with none missing between the first and the last. */
export function toPeriods(allMonths: Count<number>[], most: number): Period[] {
  if (allMonths.length === 0) return [];
  const total = totalOf(allMonths);
  const end = allMonths.length - countOutlying(allMonths.toReversed(), total);
  const months = allMonths.slice(countOutlying(allMonths, total), end);
  const first = monthNumber(months[0].value);
  const last = monthNumber(months[months.length - 1].value);
  const length = LENGTHS_IN_MONTHS.find((candidate) => (last - first) / candidate < most) ?? 1200;
  const start = Math.floor(first / length) * length;

  const periods: Period[] = [];
  for (let month = start; month <= last; month += length) {
    const label = describe(month, length);
    periods.push({ since: monthStart(month), until: monthStart(month + length), label, count: 0 });
  }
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
  const length = monthNumber(periods[0].until) - monthNumber(periods[0].since);
  const room = Math.ceil((periods.length * LABEL_WIDTH) / Math.max(width, 1));
  const step = TICK_STEPS_IN_MONTHS.find((months) => months >= room * length) ?? Infinity;
  const ticks = periods.flatMap(({ since, label }, index): [number, string][] => {
    const month = monthNumber(since);
    if (month % step !== 0 || index + room / 2 > periods.length) return [];
    return [[index, step >= 12 ? String(month / 12) : label]];
  });
  return new Map(ticks.length > 0 ? ticks : [[0, periods[0].label]]);
}

/** Narrows a filter to the time from the start of `first` to the end of `last`. */
export function within(filter: Filter, first: Period, last = first): Filter {
  return {
    ...filter,
    since: Math.max(first.since, filter.since ?? -Infinity),
    until: Math.min(last.until, filter.until ?? Infinity),
  };
}
