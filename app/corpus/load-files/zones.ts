import { ZONES } from '../mail/dates.ts';
import { DAY } from '../tables/dates.ts';

/** From what a clock showed, taken as UTC, to the instant. */
export type Zone = (clock: number) => number;

const MINUTE = 60_000;
/** As Windows names them, summer time included. */
const AMERICAN = /^(?:\(.*?\) *)?(eastern|central|mountain|pacific)(?: standard)?(?: time)?(?: \(us.*)?$/;
const CITIES: Record<string, string> = {
  eastern: 'America/New_York',
  central: 'America/Chicago',
  mountain: 'America/Denver',
  pacific: 'America/Los_Angeles',
};

function fixedOffset(name: string): number | undefined {
  if (/^(?:\(utc\) *)?coordinated universal time$/.test(name)) return 0;
  const match = /^\(?(?:utc|gmt)? ?([+-])(\d\d?)(?::?(\d\d))?(?::\d\d)?\)?$/.exec(name);
  if (match) return Number(`${match[1]}1`) * (60 * Number(match[2]) + Number(match.at(3) ?? 0)) * MINUTE;
  const hours = ZONES.get(name);
  return hours === undefined ? undefined : hours * 60 * MINUTE;
}

/** By an offset, an abbreviation or a name such as America/Chicago. Undefined where it is none of these. */
export function zoneNamed(written: string): Zone | undefined {
  const name = written.trim().toLowerCase();
  const fixed = fixedOffset(name);
  if (fixed !== undefined) return (clock) => clock - fixed;
  const region = AMERICAN.exec(name)?.[1];
  const timeZone = region ? CITIES[region] : name;
  if (!timeZone.includes('/')) return undefined;
  try {
    const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    const offsetAt = (time: number): number =>
      fixedOffset(format.format(time).toLowerCase().replace(/.* /, '')) ?? 0;
    return (clock) => {
      const [before, after] = [offsetAt(clock - DAY), offsetAt(clock + DAY)];
      // An hour that the clocks repeat is taken as its first.
      return clock - (offsetAt(clock - before) === before ? before : after);
    };
  } catch {
    return undefined;
  }
}
