// Ranges as they are typed: 2010, 2010..2015, 2010-2015, >=2010-06, ..20, >50 and 50+.

import type { CountRange, DayRange } from '../protocol/filter.ts';

/** What one value covers: from `start`, and up to but without `end`. */
interface Extent {
  start: number;
  end: number;
}

function readPeriod(text: string): Extent | undefined {
  const match = /^([12]\d{3})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?|(\d\d)(\d\d))?$/.exec(text);
  if (!match) return undefined;
  const given = match.slice(1).filter(Boolean).map(Number);
  const timeOf = ([year, month = 1, day = 1]: number[]): number => Date.UTC(year, month - 1, day);
  const start = timeOf(given);
  if (new Date(start).getUTCMonth() + 1 !== (given.at(1) ?? 1)) return undefined;
  return { start, end: timeOf(given.with(-1, given[given.length - 1] + 1)) };
}

function readCount(text: string): Extent | undefined {
  return /^\d{1,9}$/.test(text) ? { start: Number(text), end: Number(text) + 1 } : undefined;
}

function readRange(typed: string, read: (text: string) => Extent | undefined): Partial<Extent> | undefined {
  const text = typed.replace(/\s/g, '').replace('≥', '>=').replace('≤', '<=').replace(/\+$/, '..');
  const whole = read(text);
  if (whole) return whole;
  const [, sign, limit = ''] = /^([<>]=?)(.*)$/.exec(text) ?? [];
  const bound = read(limit);
  if (bound) {
    if (sign.startsWith('>')) return { start: sign === '>' ? bound.end : bound.start };
    return { end: sign === '<' ? bound.start : bound.end };
  }
  const ends = text.split(text.includes('..') ? '..' : /[-–]/);
  if (ends.length !== 2 || ends.every((end) => end === '')) return undefined;
  const [first, last] = ends.map(read);
  if ((ends[0] && !first) || (ends[1] && !last) || (first && last && first.start >= last.end))
    return undefined;
  return { ...(first && { start: first.start }), ...(last && { end: last.end }) };
}

export const DAYS_ADVICE = 'Write 2010, 2010..2015, 2010-06-30.. or <2010, the earlier end first';
export const COUNTS_ADVICE = 'Write 5, 5..20, 5.. or >5, the smaller end first';

/** Both ends are included, each as a whole year, month or day. */
export function readDayRange(typed: string): DayRange | undefined {
  const range = readRange(typed, readPeriod);
  return range && { since: range.start, until: range.end };
}

export function readCountRange(typed: string): CountRange | undefined {
  const range = readRange(typed, readCount);
  if (!range || range.end === 0) return undefined;
  return { min: range.start, max: range.end === undefined ? undefined : range.end - 1 };
}
