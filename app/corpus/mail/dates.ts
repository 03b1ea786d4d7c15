export interface MailDate {
  /** Milliseconds since 1970 in UTC. */
  time: number;
  /** Minutes east of UTC. Where the header does not tell, `time` takes its clock as UTC (RFC 5322, 4.3). */
  zoneOffset?: number;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** Hours east of UTC. Names with several common meanings, such as IST, are left out. */
// prettier-ignore
export const ZONES = new Map(Object.entries({
  z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, bst: 1, cet: 1, met: 1, mez: 1, cest: 2, mest: 2, mesz: 2,
  eet: 2, eest: 3, sast: 2, msk: 3, msd: 4, hkt: 8, sgt: 8, awst: 8, jst: 9, kst: 9, acst: 9.5, acdt: 10.5,
  aest: 10, aedt: 11, nzst: 12, nzdt: 13, nst: -3.5, ndt: -2.5, brt: -3, adt: -3, est: -5, edt: -4,
  cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10,
}));

const CLOCK_PATTERN = /(?<![\d:+-])(\d{1,2}):(\d{1,2})(?::(\d{1,2})(?:\.\d+)?)?(?: ?([ap])\.?m\b\.?)?/;
const OFFSET_PATTERN = /(?:gmt|utc)?([+-])(?:(\d{1,2}):?(\d\d)|(\d{1,2}))(?!\d)/;
const SPELLED_ZONE =
  /(?<=[\dm] \(?)(eastern|central|mountain|pacific) (standard|daylight)(?: savings?)? time/;
/** RFC 733 needs no colons, and joins the zone with a hyphen: `14 Mar 1980 0926-EST`. */
const BARE_CLOCK =
  /(?<=[a-z]{3}[ ,-]+(?:\d\d?,? +)?(?:\d\d|\d{4}),? +(?:at )?)(\d\d)(\d\d)(\d\d)?(?=[ -]*[a-z]|\s*$| [+-]\d)/;
/** `09.26.53`, as Finnish and Italian programs wrote it. */
const DOTTED_CLOCK = /(?<=\d{4},? +)(\d\d?)\.(\d\d)(?:\.(\d\d))?(?![\d.])/;
/** AOL wrote `97-03-14` and `3/4/99`, always with an American zone. */
const AMERICAN_ZONE = /\b[ecmp][sd]t\b/;
const LONGEST_DATE = 200;

/** What programs write in place of a missing date: the zeros of Unix and of DOS. */
const PLACEHOLDERS = new Set([0, Date.UTC(1980, 0, 1)]);

/** What nearly every program writes: `Tue, 4 Mar 2003 09:26:53 -0800 (PST)`. */
const USUAL =
  /^(?:[A-Z][a-z]{2}, )? ?(\d\d?) ([A-Z][a-z]{2}) (\d{4}) (\d\d):(\d\d):(\d\d) ([+-])(\d\d)(\d\d)(?: \([A-Z]+\))?$/;
const SHORT_MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** Reads a Date header: RFC 5322 with its obsolete forms, RFC 733 and 850, AOL's, asctime, ISO 8601 and Outlook's long form. */
export function parseMailDate(header: string): MailDate | null {
  return parseUsualDate(header) ?? parseAnyDate(header);
}

function parseUsualDate(header: string): MailDate | null {
  const match = USUAL.exec(header);
  if (!match) return null;
  const [, day, month, year, hours, minutes, seconds, ...zone] = match;
  return dateOf(
    utcDay(year, SHORT_MONTHS.indexOf(month) + 1, Number(day)),
    readClock(['', hours, minutes, seconds]),
    readOffset(['', ...zone]),
  );
}

export function parseAnyDate(header: string): MailDate | null {
  if (header.length > LONGEST_DATE) return null;
  const lower = header
    .toLowerCase()
    .replace(SPELLED_ZONE, (_, zone: string, season: string) => `${zone[0]}${season[0]}t`);
  const text = withColons(lower.replace(/\([^()]*\)/g, ' '));
  const clock = CLOCK_PATTERN.exec(text);
  const before = clock ? text.slice(0, clock.index) : text;
  const after = clock ? text.slice(clock.index + clock[0].length) : '';
  const offset = OFFSET_PATTERN.exec(after);
  const rest = offset ? after.replace(offset[0], ' ') : after;

  const midnight = readDay(`${before} ${rest}`);
  const sinceMidnight = clock ? readClock(clock) : 0;
  const zoneOffset = offset
    ? readOffset(offset)
    : (readZoneName(rest) ?? readZoneName(/\(\w+\)/.exec(lower)?.[0] ?? ''));
  return dateOf(midnight, sinceMidnight, zoneOffset);
}

function dateOf(midnight?: number, sinceMidnight?: number, zoneOffset?: number): MailDate | null {
  if (midnight === undefined || sinceMidnight === undefined) return null;
  const time = midnight + sinceMidnight - (zoneOffset ?? 0) * 60_000;
  return PLACEHOLDERS.has(time) ? null : { time, zoneOffset };
}

function withColons(text: string): string {
  if (text.includes(':')) return text;
  const respell = (_: string, hours: string, minutes: string, seconds = '00'): string =>
    `${hours}:${minutes}:${seconds}`;
  return text.replace(BARE_CLOCK, respell).replace(DOTTED_CLOCK, respell);
}

/** False for the zeros that Outlook and others store where there is no date. */
export function isRealTime(time: number): boolean {
  return time > 0 && time < Date.UTC(2200, 0, 1) && !PLACEHOLDERS.has(time);
}

function readDay(text: string): number | undefined {
  const numbers = text.match(/\d+/g) ?? [];
  // Without the weekday, since a Spanish or French Tuesday is also "mar".
  const words: string[] = text.replace(/^ *[a-z]+\.?,/, '').match(/[a-z]{3,}/g) ?? [];
  const month = words.map((word) => MONTHS.findIndex((name) => name.startsWith(word))).find((at) => at >= 0);
  if (month !== undefined && numbers.length === 2) {
    const [day, year] = Number(numbers[0]) > 31 ? numbers.toReversed() : numbers;
    return utcDay(year, month + 1, Number(day));
  }
  if (month !== undefined || numbers.length !== 3) return undefined;
  const [first, second, third] = numbers.map(Number);
  if (numbers[0].length === 4 || first > 31) return utcDay(numbers[0], second, third);
  const isAmerican = AMERICAN_ZONE.test(text);
  if (isAmerican && text.includes('/') && first <= 12) return utcDay(numbers[2], first, second);
  if (
    isAmerican &&
    /^ *0\d-\d\d-\d\d /.test(text) &&
    (first === 0 || (second <= 12 && third > 12 && third <= 31))
  )
    return utcDay(numbers[0], second, third);
  // Otherwise two digits could be the day as well as the year.
  if (numbers[2].length !== 4 && third <= 31) return undefined;
  if (first > 12 || first === second) return utcDay(numbers[2], second, first);
  return second > 12 ? utcDay(numbers[2], first, second) : undefined;
}

function utcDay(digits: string, month: number, day: number): number | undefined {
  let year = Number(digits);
  if (digits.length <= 3 || digits.startsWith('01')) year += year < 50 ? 2000 : 1900;
  // A program that put 19 before its count of years wrote 2000 as 19100.
  if (/^191\d\d$/.test(digits)) year -= 17_100;
  if (year < 1970 || year >= 2200) return undefined;
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

function readClock([, hours, minutes, seconds = '0', half]: (string | undefined)[]): number | undefined {
  let hour = Number(hours);
  if (half && hour <= 12) hour = (hour % 12) + (half === 'p' ? 12 : 0);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  return ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
}

function readOffset([, sign, hours, minutes = '0', hoursAlone]: (string | undefined)[]): number | undefined {
  const offset = Number(hours ?? hoursAlone) * 60 + Number(minutes);
  if (offset > 14 * 60 || Number(minutes) > 59) return undefined;
  return sign === '-' ? 0 - offset : offset;
}

function readZoneName(text: string): number | undefined {
  const words: string[] = text.match(/[a-z]+/g) ?? [];
  const hours = words.map((word) => ZONES.get(word)).find((found) => found !== undefined);
  return hours === undefined ? undefined : (hours + (words.includes('dst') ? 1 : 0)) * 60;
}
