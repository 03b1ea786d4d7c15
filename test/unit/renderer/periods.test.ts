import { describe, expect, it } from 'vitest';
import { withoutStrayMonths } from '../../../app/drawing/stray-months.ts';
import { toPeriods, toTicks, within } from '../../../renderer/ui/periods.ts';

const month = (year: number, index: number, count = 1) => ({ value: Date.UTC(year, index), count });
const summary = (months: ReturnType<typeof month>[], most: number) =>
  toPeriods(months, most).map(({ label, count }) => `${label}: ${count}`);

describe('toPeriods', () => {
  it('shows the months between that have nothing', () => {
    expect(summary([month(2023, 11, 2), month(2024, 1, 5)], 12)).toEqual([
      'Dec 2023: 2',
      'Jan 2024: 0',
      'Feb 2024: 5',
    ]);
  });

  it('gathers into calendar quarters and years as room runs out', () => {
    const months = [month(2023, 8, 1), month(2023, 10, 2), month(2023, 11, 3), month(2024, 1, 4)];
    expect(summary(months, 4)).toEqual(['Q3 2023: 1', 'Q4 2023: 5', 'Q1 2024: 4']);
    expect(summary(months, 1)).toEqual(['2023: 6', '2024: 4']);
  });

  it('leaves out a few dates far from the rest, but never many', () => {
    expect(summary([month(1979, 11, 3), month(2001, 4, 990), month(2044, 0, 1)], 60)).toEqual([
      'May 2001: 990',
    ]);
    expect(summary([month(1979, 11, 50), month(2001, 4, 990)], 60)).toEqual(['May 2001: 990']);
    expect(summary([month(1979, 11, 150), month(2001, 4, 990)], 60)[0]).toBe('1979: 150');
    expect(summary([month(1996, 11, 50), month(2001, 4, 990)], 60)[0]).toBe('Dec 1996: 50');
  });
});

it('puts ticks on whole years where months would overlap', () => {
  const periods = toPeriods([month(2019, 9, 9), month(2022, 11, 9)], 100);
  expect([...toTicks(periods, 300)]).toEqual([
    [3, '2020'],
    [15, '2021'],
    [27, '2022'],
  ]);
});

it('never widens a filter to the edges of a period', () => {
  const [may] = toPeriods([month(2024, 4)], 12);
  const since = Date.UTC(2024, 4, 20);
  expect(within({ since, query: 'tide' }, may)).toEqual({ since, until: Date.UTC(2024, 5), query: 'tide' });
});

it('a handful of dates over a year from a large mailbox is stray, but a thin year in a series is not', () => {
  const kept = (...months: [number, number, number][]) =>
    withoutStrayMonths(months.map(([year, month, count]) => ({ value: Date.UTC(year, month), count })))
      .length;
  expect(kept([2001, 0, 9000], [2001, 1, 9000], [2002, 3, 20])).toBe(2);
  expect(kept([2001, 0, 9000], [2002, 0, 9000], [2003, 0, 20])).toBe(3);
});
