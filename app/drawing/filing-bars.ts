import type { Filings, Years } from '../protocol/landscape.ts';

const MOST_BARS = 50;

export interface FilingBar {
  label: string;
  years: Years;
  count: number;
  incomplete: boolean;
  /** What stands under it on the axis, if anything. */
  tick: string;
}

/** A bar for each year, and one for all that are too early to fit. */
export function filingBars({ years }: Filings): FilingBar[] {
  const early = years.length > MOST_BARS ? years.slice(0, 1 - MOST_BARS) : [];
  const step = years.length > 16 ? 5 : 1;
  const bars = years.slice(early.length).map(({ year, count, incomplete }, at): FilingBar => {
    const hasRoom = early.length === 0 || at > 1;
    const tick = year % step === 0 && hasRoom ? `${year}` : '';
    return { label: `${year}`, years: [year, year], count, incomplete, tick };
  });
  if (early.length === 0) return bars;
  const last = early[early.length - 1].year;
  const count = early.reduce((sum, year) => sum + year.count, 0);
  return [
    { label: `Up to ${last}`, years: [early[0].year, last], count, incomplete: false, tick: `≤${last}` },
    ...bars,
  ];
}
