/** Numbers and dates read the same on every machine: one locale, and local dates (see wording/time-zone.ts). */

export { formatCount as plural, formatPercent } from '../../app/wording/format.ts';

const NUMBER = new Intl.NumberFormat('en-GB', { maximumFractionDigits: 3 });

function dateFormat(options: Intl.DateTimeFormatOptions): (time: number) => string {
  const format = new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
  return (time) => format.format(time);
}

export const formatMonth = dateFormat({ month: 'short', year: 'numeric' });
export const formatDate = dateFormat({ dateStyle: 'medium' });
export const formatMoment = dateFormat({ dateStyle: 'medium', timeStyle: 'short' });

export function formatNumber(value: number): string {
  return NUMBER.format(value);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
