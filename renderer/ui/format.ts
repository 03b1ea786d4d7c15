/** Numbers and dates read the same on every machine: one locale, and UTC. */

const NUMBER = new Intl.NumberFormat('en-GB', { maximumFractionDigits: 3 });
const PERCENT = new Intl.NumberFormat('en-GB', { style: 'percent' });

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

/** `share` is from 0 to 1. */
export function formatPercent(share: number): string {
  return share > 0 && share < 0.005 ? '<1%' : PERCENT.format(share);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
