/** Numbers and dates as Skein writes them everywhere, whatever the machine's locale and time zone. */

export function formatCount(count: number, noun?: string, plural = `${noun ?? ''}s`): string {
  const number = count.toLocaleString('en-US');
  return noun === undefined ? number : `${number} ${count === 1 ? noun : plural}`;
}

export function formatDay(date: number | null): string {
  return date === null ? '' : new Date(date).toISOString().slice(0, 10);
}

export function formatPercent(share: number): string {
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`;
}
