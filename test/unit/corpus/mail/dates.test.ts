import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseAnyDate, parseMailDate } from '../../../../app/corpus/mail/dates.ts';

describe('a Date header', () => {
  it('reads the same by the short way for the usual form', () => {
    const digits = (max, width = 2) => fc.nat(max).map((number) => String(number).padStart(width, '0'));
    const parts = fc.tuple(
      fc.constantFrom('', 'Tue, ', 'Mar, ', 'Tue,  '),
      fc.oneof(digits(40), digits(9, 1)),
      fc.constantFrom(' Jan ', ' Feb ', ' May ', ' Dec ', ' Okt '),
      fc.constantFrom('0001', '0102', '1969', '1970', '1980', '2000', '2024', '2200'),
      fc.tuple(digits(25), digits(61), digits(62)).map((clock) => ` ${clock.join(':')} `),
      fc.constantFrom('+', '-'),
      digits(15),
      fc.constantFrom('00', '30', '60'),
      fc.constantFrom('', ' (PST)', ' (PM)'),
    );
    const headers = parts.map((all) => all.join(''));
    fc.assert(
      fc.property(headers, (header) => void expect(parseMailDate(header)).toEqual(parseAnyDate(header))),
      { seed: 1, numRuns: 2000 },
    );
  });

  it.each([
    ['Mon, 4 Mar 2024 10:00:00 -0330 (NST)', '2024-03-04T13:30:00Z', -210],
    ['Mon, 4 Mar 2024 10:00:00 (PST)', '2024-03-04T18:00:00Z', -480],
    ['July 4, 2024 1:00 PM Eastern Daylight Time', '2024-07-04T17:00:00Z', -240],
    ['4 Mar 2024 10:00:00 AUS Eastern Standard Time', '2024-03-04T10:00:00Z', undefined],
    ['4 Jul 2024 10:00 CEST', '2024-07-04T08:00:00Z', 120],
    ['Thu, 04 Jul 96 10:00:00 MET DST', '1996-07-04T08:00:00Z', 120],
    ['4 Mar 102 10:00:00 GMT+1', '2002-03-04T09:00:00Z', 60],
    ['04-Mar-2024 10:00:00 +01:00', '2024-03-04T09:00:00Z', 60],
    ['Mon Mar  4 10:00:00 PST 2024', '2024-03-04T18:00:00Z', -480],
    ['Mon Mar 04 10:00:00 +0000 2024', '2024-03-04T10:00:00Z', 0],
    ['2024-03-04T10:00:00.25Z', '2024-03-04T10:00:00Z', 0],
    ['mar, 9 jan 2024 10:00:00 +0100', '2024-01-09T09:00:00Z', 60],
    ['Monday, March 04, 2024 12:30 AM', '2024-03-04T00:30:00Z', undefined],
    ['3/14/2024 2:00:00 PM', '2024-03-14T14:00:00Z', undefined],
    ['4 Mar 2024 10:00:00 IST', '2024-03-04T10:00:00Z', undefined],
  ])('%s is %s', (header, time, zoneOffset) => {
    expect(parseMailDate(header)).toEqual({ time: Date.parse(time), zoneOffset });
  });

  it.each([
    '',
    'yesterday',
    '31 Feb 2024 10:00:00 +0000',
    '4 Mar 2024 25:00:00 +0000',
    '03/04/2024 10:00',
    'mar, 9 ene 2024 10:00:00 +0100',
    'Sat, 6 Aug 0001 00:06:06 -0800',
    'Mon, 31 Dec 1979 16:00:00 -0800',
    'Thu, 1 Jan 1970 00:00:00 +0000',
  ])('%j stays unknown', (header) => {
    expect(parseMailDate(header)).toBeNull();
  });

  it('gives back any moment, written in any zone', () => {
    const seconds = fc.integer({ min: 400_000_000, max: 4_000_000_000 });
    fc.assert(
      fc.property(seconds, fc.integer({ min: -48, max: 56 }), (second, quarters) => {
        const [time, zoneOffset] = [second * 1000, quarters * 15];
        const digits = Math.floor(Math.abs(zoneOffset) / 60) * 100 + (Math.abs(zoneOffset) % 60);
        const zone = (zoneOffset < 0 ? '-' : '+') + `${digits}`.padStart(4, '0');
        const clock = new Date(time + zoneOffset * 60_000);
        expect(parseMailDate(clock.toUTCString().replace('GMT', zone))).toEqual({ time, zoneOffset });
        expect(parseMailDate(clock.toISOString().replace('Z', zone))).toEqual({ time, zoneOffset });
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('is a whole number or unknown, whatever it holds', () => {
    const word = fc.constantFrom(
      'Mon,',
      '4',
      '31',
      'Mar',
      '2024',
      '99',
      '10:00',
      '7:61',
      '+0100',
      '-',
      'PM',
      '(',
    );
    fc.assert(
      fc.property(fc.array(fc.oneof(word, fc.string())), (words) =>
        Number.isInteger(parseMailDate(words.join(' '))?.time ?? 0),
      ),
      { seed: 1, numRuns: 1000 },
    );
  });
});
