import type { Timeline } from '../../protocol/documents.ts';
import { clusterColour } from '../../drawing/palette.ts';
import { withoutStrayMonths } from '../../drawing/stray-months.ts';
import { formatCount } from '../../wording/format.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import type { ReportCluster } from './report.ts';

/** A heading that starts with `#` marks a column of numbers. */
export function table(heading: string[], rows: Content[][], style = ''): Markup {
  const align = (column: number): Markup | false =>
    heading[column].startsWith('#') && markup` class="number"`;
  const cell = (content: Content, column: number): Markup =>
    markup`<td${align(column)}>${typeof content === 'number' ? formatCount(content) : content}</td>`;
  return markup`<table class="${style}">
<thead><tr>${heading.map((title, column) => markup`<th scope="col"${align(column)}>${title.replace(/^#/, '')}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map(cell)}</tr>\n`)}</tbody></table>`;
}

/** Leaves out those with no value. */
export function facts(entries: [string, Content][]): Markup {
  const known = entries.filter(([, value]) => value !== '');
  return markup`<dl class="facts">${known.map(([term, value]) => markup`<dt>${term}</dt><dd>${value}</dd>`)}</dl>`;
}

export function badge(cluster: number, isBulk?: boolean): Markup {
  return markup`<span class="badge" style="--colour:${clusterColour(cluster, 'light', isBulk)}">${cluster}</span>`;
}

export function clusterName({ id, name, bulk }: ReportCluster): Markup {
  return markup`<a class="name" href="#cluster-${id}">${badge(id, bulk)}<span>${name}</span></a>`;
}

export function bar(share: number, colour: string): Markup {
  return markup`<span class="bar" style="--colour:${colour};width:${(share * 100).toFixed(1)}%"></span>`;
}

/** Each count, shaded by its size. */
export function heatCells(counts: number[][]): Content[][] {
  const peak = Math.max(1, ...counts.flat());
  const cell = (count: number): Content =>
    count > 0 &&
    markup`<span class="heat" style="--heat:${(0.55 * Math.sqrt(count / peak)).toFixed(2)}">${formatCount(count)}</span>`;
  return counts.map((row) => row.map(cell));
}

const MONTH = new Intl.DateTimeFormat('en-GB', { month: 'short', year: 'numeric', timeZone: 'UTC' });

/** As in “Jan 2001 to Mar 2002”. Empty where nothing is dated. */
export function describeSpan({ months }: Timeline): string {
  const usual = withoutStrayMonths(months);
  const ends = [usual.at(0), usual.at(-1)].flatMap((month) => (month ? MONTH.format(month.value) : []));
  return [...new Set(ends)].join(' to ');
}

/** Months are counted from the start of year 0. Each bar covers `step` of them. */
export interface Period {
  first: number;
  bars: number;
  step: number;
}

const MOST_BARS = 72;
/** A few wrong clocks must not squeeze a whole corpus into one bar. */
const OUTLYING_SHARE = 0.01;

function monthNumber(date: number): number {
  return new Date(date).getUTCFullYear() * 12 + new Date(date).getUTCMonth();
}

export function periodOf(
  { months }: Timeline,
  steps = [1, 3, 12, 60, 600],
  mostBars = MOST_BARS,
): Period | undefined {
  if (months.length === 0) return undefined;
  const allowance = OUTLYING_SHARE * months.reduce((sum, { count }) => sum + count, 0);
  const innermost = (from: typeof months): number => {
    let passed = 0;
    return monthNumber((from.find(({ count }) => (passed += count) > allowance) ?? from[0]).value);
  };
  const [start, end] = [innermost(months), innermost(months.toReversed())];
  const barsAt = (step: number): number => Math.floor(end / step) - Math.floor(start / step) + 1;
  const step = steps.find((candidate) => barsAt(candidate) <= mostBars) ?? steps[steps.length - 1];
  return { first: start - (start % step), bars: barsAt(step), step };
}

/** What lies outside the period is counted apart. */
export function countInPeriod(
  { months }: Timeline,
  { first, bars, step }: Period,
): { counts: number[]; before: number; after: number } {
  const tally = { counts: new Array<number>(bars).fill(0), before: 0, after: 0 };
  for (const { value, count } of months) {
    const at = Math.floor((monthNumber(value) - first) / step);
    if (at >= 0 && at < bars) tally.counts[at] += count;
    else tally[at < 0 ? 'before' : 'after'] += count;
  }
  return tally;
}

function monthName(month: number, step: number): string {
  const year = Math.floor(month / 12);
  return step >= 12
    ? String(year)
    : `${new Date(Date.UTC(2000, month % 12)).toUTCString().slice(8, 11)} ${year}`;
}

export function timelineChart(timeline: Timeline, period: Period, colour: string): Markup {
  const { first, bars, step } = period;
  const { counts, before, after } = countInPeriod(timeline, period);
  const peak = Math.max(1, ...counts);
  const nameAt = (at: number): string => monthName(first + at * step, step);
  const unplaced = before + after + timeline.undated;
  const columns = counts.map(
    (count, at) =>
      markup`<i style="height:${((100 * count) / peak).toFixed(0)}%" title="${nameAt(at)}: ${count}"></i>`,
  );
  return markup`<figure class="timeline" style="--colour:${colour}"><div>${columns}</div>
<figcaption><span>${nameAt(0)}</span><span>peak ${formatCount(peak)}${unplaced > 0 && `; ${formatCount(unplaced)} at other or no dates`}</span><span>${bars > 1 && nameAt(bars - 1)}</span></figcaption></figure>`;
}
