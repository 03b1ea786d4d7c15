// A local date is what the clocks of a zone show, held as the milliseconds at which those of UTC show the same. So
// whatever writes, rounds or counts dates in UTC serves for any zone.

export const UTC = 'UTC';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

const OFFSET = /GMT(?:([+-])(\d\d):(\d\d)(?::(\d\d))?)?$/;

const zones = new Map<string, { format: Intl.DateTimeFormat; offsetByDay: Map<number, number> }>();

/** Milliseconds east of UTC. Intl is slow, so it is asked about a moment only on a day when the clocks change. */
export function offsetAt(moment: number, timeZone: string): number {
  if (timeZone === UTC) return 0;
  const zone = zones.get(timeZone) ?? {
    format: new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
    offsetByDay: new Map<number, number>(),
  };
  zones.set(timeZone, zone);
  const ask = (time: number): number => {
    const [, sign, hours = '0', minutes = '0', seconds = '0'] = OFFSET.exec(zone.format.format(time)) ?? [];
    return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  };
  const atStartOf = (day: number): number => {
    const offset = zone.offsetByDay.get(day) ?? ask(day * DAY_MS);
    zone.offsetByDay.set(day, offset);
    return offset;
  };
  const day = Math.floor(moment / DAY_MS);
  return atStartOf(day) === atStartOf(day + 1) ? atStartOf(day) : ask(moment);
}

export function toLocal(moment: number, timeZone: string): number {
  return moment + offsetAt(moment, timeZone);
}

/** The moments at which the zone's clocks show this: none in the hour that they skip, and two in the one they repeat. */
export function momentsAt(local: number, timeZone: string): number[] {
  const offsets = new Set([offsetAt(local - DAY_MS, timeZone), offsetAt(local + DAY_MS, timeZone)]);
  return [...offsets].map((offset) => local - offset).filter((moment) => toLocal(moment, timeZone) === local);
}

/** `UTC`, or such as `UTC-05:00`. */
export function formatOffset(moment: number, timeZone: string): string {
  const minutes = Math.round(offsetAt(moment, timeZone) / MINUTE_MS);
  const clock = new Date(Math.abs(minutes) * MINUTE_MS).toISOString().slice(11, 16);
  return minutes === 0 ? UTC : `${UTC}${minutes < 0 ? '-' : '+'}${clock}`;
}

/** A timestamp in ISO 8601 as the zone's clocks showed it, such as `2001-05-14 09:30`. */
export function formatTimestamp(at: string, timeZone: string): string {
  return new Date(toLocal(Date.parse(at), timeZone)).toISOString().slice(0, 16).replace('T', ' ');
}
