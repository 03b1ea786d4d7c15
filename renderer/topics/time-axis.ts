import { type TimeInterval, utcMonth, utcTicks, utcYear } from 'd3-time';
import { formatDate, formatMonth } from '../ui/format.ts';

const LABEL_WIDTH = 80;
const DAY_MS = 86_400_000;
/** One document beside a peak of hundreds must still show. */
const LEAST_HEIGHT = 0.06;

/** Round dates whose labels fit across `width` pixels. */
export function timeTicks(since: number, until: number, width: number): { date: number; label: string }[] {
  const span = until - since;
  // The library may give up to about twice as many as are asked for.
  const wanted = Math.max(1, Math.min(span / DAY_MS, width / (1.6 * LABEL_WIDTH)));
  const ticks = utcTicks(new Date(since), new Date(until), wanted).filter(
    (tick) => ((until - tick.getTime()) / span) * width >= LABEL_WIDTH / 2,
  );
  const dates = ticks.length > 0 ? ticks : [new Date(since)];
  const areStartsOf = (unit: TimeInterval): boolean => dates.every((date) => unit.floor(date) >= date);
  const format = areStartsOf(utcMonth) ? formatMonth : formatDate;
  return dates.map((date) => ({
    date: date.getTime(),
    label:
      areStartsOf(utcYear) && span > 365 * DAY_MS ? String(date.getUTCFullYear()) : format(date.getTime()),
  }));
}

/** Bars as one shape, in a box of height 1. `edges` has one entry more than `counts`. */
export function stepPath(edges: number[], counts: number[]): string {
  const peak = Math.max(1, ...counts);
  const steps = counts.map((count, at) => {
    const height = count === 0 ? 0 : Math.max(LEAST_HEIGHT, count / peak);
    return `V${(1 - height).toFixed(3)}H${edges[at + 1].toFixed(2)}`;
  });
  return `M0 1${steps.join('')}V1Z`;
}
