import { SkeinError } from '../../protocol/errors.ts';
import { ZONES } from '../mail/dates.ts';
import { agreedValue, isAmbiguous, possibleReadings, type Readings } from './readings.ts';

export const DAY = 86_400_000;
const HOUR = 3_600_000;
const LONGEST_DATE = 80;

/** Spreadsheets count days from here. */
export const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const SEPARATORS = /[\s,./年月日-]+/;

const TIME =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?([a-z]{1,4})? ?(?:([+-])(\d\d):?(\d\d)?)?(?: \(.*\))?( \d{4})?$/;

function calendarDay(yearText: string, month: number, day: number): number | undefined {
  if (yearText.length !== 2 && yearText.length !== 4) return undefined;
  let year = Number(yearText);
  if (yearText.length === 2) year += year < 69 ? 2000 : 1900;
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day
    ? date.getTime()
    : undefined;
}

/** A year, 20240131, a spreadsheet's serial number, or Unix time in seconds or milliseconds. */
function numericDate(text: string): number | undefined {
  const { length } = text.split('.')[0];
  if (length === 4)
    return /^(?:1[4-9]|2[01])\d\d(?:\.0)?$/.test(text) ? Date.UTC(Number(text), 0) : undefined;
  if (length === 5) return SERIAL_EPOCH + Math.round(Number(text) * 86_400) * 1000;
  if (length === 8) return calendarDay(text.slice(0, 4), Number(text.slice(4, 6)), Number(text.slice(6)));
  if (length === 9 || length === 10) return Math.round(Number(text) * 1000);
  return length === 12 || length === 13 ? Math.round(Number(text)) : undefined;
}

function namedMonthDay(parts: string[], monthAt: number): Readings {
  const name = parts[monthAt];
  const month = MONTHS.findIndex((candidate) => name.length >= 3 && candidate.startsWith(name)) + 1;
  const [first, second] = parts.toSpliced(monthAt, 1);
  if (parts.length === 2) return first.length === 4 ? calendarDay(first, month, 1) : undefined;
  return first.length === 4
    ? calendarDay(first, month, Number(second))
    : calendarDay(second, month, Number(first));
}

function dayReadings(text: string): Readings {
  const parts = text
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*/, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/, '')
    .split(SEPARATORS)
    .filter(Boolean);
  if (parts.length < 2 || parts.length > 3) return undefined;
  const monthAt = parts.findIndex((part) => !/^\d+$/.test(part));
  if (monthAt >= 0) return namedMonthDay(parts, monthAt);
  const [a, b, c] = parts;
  if (a.length === 4) return calendarDay(a, Number(b), Number(parts.at(2) ?? 1));
  if (parts.length === 2) return b.length === 4 ? calendarDay(b, Number(a), 1) : undefined;
  return possibleReadings({
    dmy: calendarDay(c, Number(b), Number(a)),
    mdy: calendarDay(c, Number(a), Number(b)),
    ymd: calendarDay(a, Number(b), Number(c)),
  });
}

/** Milliseconds after midnight UTC. A time without a zone is taken as UTC. */
function timeOfDay(match: RegExpExecArray): number | undefined {
  const [, hours, minutes, seconds = '0', half, zoneName = 'z', sign, zoneHours, zoneMinutes = '0'] = match;
  const zone = sign
    ? Number(`${sign}1`) * (Number(zoneHours) + Number(zoneMinutes) / 60)
    : ZONES.get(zoneName);
  if (zone === undefined || Number(hours) > 24 || Number(minutes) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  return Math.round(
    (hour - zone) * HOUR + Number(minutes) * 60_000 + Number(seconds.replace(',', '.')) * 1000,
  );
}

/** Reads a date as milliseconds since 1970 in UTC, in the orders `dmy`, `mdy` and `ymd` where that matters. */
export function dateReadings(cell: string): Readings {
  if (cell.length > LONGEST_DATE) return undefined;
  const text = cell.normalize('NFKC').trim().toLowerCase();
  if (/^\d+(?:\.\d+)?$/.test(text)) return numericDate(text);
  const clock = TIME.exec(text);
  if (!clock) return dayReadings(text);
  const day = dayReadings(text.slice(0, clock.index) + (clock.at(9) ?? ''));
  const time = timeOfDay(clock);
  if (day === undefined || time === undefined) return undefined;
  if (typeof day === 'number') return day + time;
  return Object.fromEntries(Object.entries(day).map(([order, value]) => [order, value + time]));
}

/** How much a date says: a `time` is on unnamed clocks, and a `moment` has its zone. */
export function precisionOf(cell: string): 'year' | 'month' | 'day' | 'time' | 'moment' {
  const text = cell.normalize('NFKC').trim().toLowerCase();
  const clock = TIME.exec(text);
  if (clock) return (clock.at(5) ?? clock.at(6)) ? 'moment' : 'time';
  if (/^\d{4}$/.test(text)) return 'year';
  if (/^\d{9,}$/.test(text)) return 'moment';
  return text.split(SEPARATORS).filter(Boolean).length === 2 ? 'month' : 'day';
}

/** Programs write a day as its midnight, so that does not count. */
export function hasTimeOfDay(cell: string): boolean {
  return precisionOf(cell) === 'moment' && !/(?<![\d:+-])(?:0?0:00|12:00(?::00)? ?am)/i.test(cell);
}

/** One date as a user types it, or null where it is none. Throws where day and month could be swapped. */
export function parseDate(text: string): number | null {
  const readings = dateReadings(text);
  if (isAmbiguous(readings)) {
    throw new SkeinError(
      'usage',
      `The date ${text} can be read in more than one way; write it as YYYY-MM-DD.`,
    );
  }
  return agreedValue(readings) ?? null;
}
