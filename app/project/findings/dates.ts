import { precisionOf } from '../../corpus/tables/dates.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { FindingDate } from '../../protocol/findings.ts';
import { formatOffset, momentsAt, toLocal } from '../../wording/time-zone.ts';
import { readDay } from '../importing/day.ts';

/** Of each in ISO 8601. */
const LENGTHS = { year: 4, month: 7, day: 10 };

const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
const MOMENT = format({ dateStyle: 'medium', timeStyle: 'short' });
const FORMATS = new Map([
  [LENGTHS.year, format({ year: 'numeric' })],
  [LENGTHS.month, format({ month: 'short', year: 'numeric' })],
  [LENGTHS.day, format({ dateStyle: 'medium' })],
]);

/** What the analyst typed, in ISO 8601 and no more exact than it was. A time is on the project's clocks. */
export function readEventDate(typed: string, timeZone: string): string | null {
  if (typed === '') return null;
  // A table may count days or seconds, but here such a number is a slip of the hand.
  if (/^(?:\d{5}|\d{9,}|\d+\.\d)$/.test(typed))
    throw new SkeinError('usage', `“${typed}” is not a date; write it as 2001-12-31.`);
  const [date, precision] = [readDay(typed), precisionOf(typed)];
  if (precision === 'moment') return new Date(date).toISOString();
  if (precision !== 'time') return new Date(date).toISOString().slice(0, LENGTHS[precision]);
  const moments = momentsAt(date, timeZone);
  if (moments.length === 1) return new Date(moments[0]).toISOString();
  throw new SkeinError(
    'usage',
    `The clocks of ${timeZone} ${moments.length === 0 ? 'skipped' : 'repeated'} ${typed}; add its offset, such as ${formatOffset(moments.at(0) ?? date, timeZone)}.`,
  );
}

function localOf(iso: string, timeZone: string): number {
  return FORMATS.has(iso.length) ? Date.parse(iso) : toLocal(Date.parse(iso), timeZone);
}

export function describeEventDate(iso: string, timeZone: string): FindingDate {
  return {
    iso,
    shown: (FORMATS.get(iso.length) ?? MOMENT).format(localOf(iso, timeZone)),
    offset: FORMATS.has(iso.length) ? '' : formatOffset(Date.parse(iso), timeZone),
  };
}

/** Sorts as text: a year before its months, a month before its days, a day before its times, and no date last. */
export function sortKeyOf(date: FindingDate | null, timeZone: string): string {
  if (date === null) return '9999';
  if (FORMATS.has(date.iso.length)) return date.iso;
  return `${new Date(localOf(date.iso, timeZone)).toISOString().slice(0, LENGTHS.day)} ${date.iso}`;
}
