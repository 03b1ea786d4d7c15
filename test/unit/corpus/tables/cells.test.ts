import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseDate } from '../../../../app/corpus/tables/dates.ts';
import { numberReadings } from '../../../../app/corpus/tables/numbers.ts';
import { agreedValue } from '../../../../app/corpus/tables/readings.ts';

describe('dates', () => {
  it.each([
    '2024-01-31',
    '2024/1/31',
    '20240131',
    '31.01.2024',
    '1/31/2024',
    '1/31/24',
    '31 Jan 2024',
    '31-Jan-24',
    'January 31st, 2024',
    '2024年1月31日',
    '45322',
    '1706659200',
    '1706659200000',
    '2024-01-31T00:00:00.000Z',
    '2024-01-31 05:30:00+05:30',
    '1/31/2024 12:00 AM',
    'Tue, 30 Jan 2024 16:00:00 -0800 (PST)',
    'Tue Jan 30 19:00:00 EST 2024',
  ])('reads %s', (text) => {
    expect(parseDate(text)).toBe(Date.UTC(2024, 0, 31));
  });

  it.each(['', 'soon', '2023-02-29', '2024-13-01', '12', '2024-01-31 10:00 XYZ', '19980800', 'Jan 24'])(
    'finds none in "%s"',
    (text) => {
      expect(parseDate(text)).toBeNull();
    },
  );

  it('refuses to guess the order', () => {
    expect(() => parseDate('01/02/2024')).toThrow('YYYY-MM-DD');
    expect(parseDate('02/02/2024')).toBe(Date.UTC(2024, 1, 2));
  });

  it('reads back any instant', () => {
    const instant = fc.date({
      min: new Date('1800-01-01'),
      max: new Date('2200-01-01'),
      noInvalidDate: true,
    });
    fc.assert(
      fc.property(instant, (date) => parseDate(date.toISOString()) === date.getTime()),
      { seed: 3 },
    );
  });
});

describe('numbers', () => {
  it.each([
    '-1234.5',
    '-1,234.5',
    '-1.234,5',
    '−1\u00a0234,5',
    "-1'234.5",
    '(1234.5)',
    '1234,5-',
    '-1.2345E+03',
    '-$1,234.50',
    '-１２３４．５',
  ])('reads %s', (text) => {
    expect(agreedValue(numberReadings(text))).toBe(-1234.5);
  });

  it.each(['', '.', 'about 3', '0x10', 'Infinity', '1e999', '1,2,3', '31.01.2024'])(
    'finds none in "%s"',
    (text) => {
      expect(numberReadings(text)).toBeUndefined();
    },
  );

  it('has the written value among its readings in any locale', () => {
    const locale = fc.constantFrom(['en', 'point'], ['en-IN', 'point'], ['de', 'comma'], ['fr', 'comma']);
    const property = fc.property(fc.integer(), locale, (thousandths, [name, mark]) => {
      const readings = numberReadings((thousandths / 1000).toLocaleString(name));
      expect(typeof readings === 'object' ? readings[mark] : readings).toBe(thousandths / 1000);
    });
    fc.assert(property, { seed: 4 });
  });
});

it('knows the same time zones in a table as in mail', () => {
  expect(parseDate('2024-07-01 00:30 BST')).toBe(Date.UTC(2024, 5, 30, 23, 30));
  expect(parseDate('2024-07-01 09:30 ACST')).toBe(Date.UTC(2024, 6, 1));
});
