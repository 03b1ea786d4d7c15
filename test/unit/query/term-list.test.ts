import { expect, test } from 'vitest';
import { expandableWords, withChosenWords } from '../../../app/query/rewrite.ts';
import { readTermList } from '../../../app/query/term-list.ts';

const TERMS = ['"price cap"', '(gas OR coal) w/5 plant', '-spam'];
const queries = (text: string) => readTermList(text).map(({ query }) => query);

test.each([
  ['1. ', '2. ', '3. '],
  ['7.\t', '9.\t', '12.\t'],
  ['1) ', '2) ', '3) '],
  ['(1) ', '(2) ', '(3) '],
  ['1 ', '2 ', '3 '],
  ['1\t', '2\t', '3\t'],
  ['1.', '2.', '3.'],
  ['1 – ', '2 – ', '3 – '],
  ['4.1 ', '4.2 ', '4.3 '],
  ['(a) ', '(b) ', '(c) '],
  ['A. ', 'B. ', 'C. '],
  ['i. ', 'ii. ', 'iii. '],
  ['•', '\uf0b7\t', '  o\t'],
  ['- ', '* ', '\ufeff\u00a0– '],
])('lines that begin %j, %j and %j are their terms', (...marks) => {
  const text = TERMS.map((term, at) => `${marks[at]}${term}${['; ', '; and', ''][at]}`).join('\r\n \r\n');
  const read = readTermList(text);
  expect(read.map(({ query, line }) => [query, line])).toEqual(TERMS.map((term, at) => [term, 2 * at + 1]));
  expect(read.map(({ start, end }) => text.slice(start, end))).toEqual(TERMS);
});

test('a term that only looks numbered stays whole', () => {
  const terms = [
    '401(k) plan',
    '2000 budget',
    '2001 budget',
    'J. Smith',
    '1.5 million',
    '(a) OR (b)',
    '*gate',
  ];
  const all = [...terms, '1 million', '2 million', 'gas', 'coal', 'o rings', '"a" OR "b"'];
  expect(queries(all.join('\n'))).toEqual(all);
  expect(queries('1. 5 year plan\r2. 10-K\r3.\r')).toEqual(['5 year plan', '10-K']);
});

test('a spreadsheet’s quoting is undone, and a list past the limit is refused', () => {
  expect(queries('"""price cap"" OR gas"')).toEqual(['"price cap" OR gas']);
  expect(() => readTermList('gas\n'.repeat(5001))).toThrow('at most 5,000 terms');
});

test.each([
  ['calif* w/5 cap', { 0: ['calif', 'california'] }, '(calif OR california) w/5 cap'],
  ['from:kean -gas', { 0: ['kean', 'keen'], 1: ['gas', 'gag'] }, 'from:(kean OR keen) -(gas OR gag)'],
  ['“pric* cap*”', { 0: ['price'], 1: ['cap', 'caps'] }, '("price cap" OR "price caps")'],
  ['gas"no?"oil', { 1: ['not'] }, 'gas "not" oil'],
])('ticks rewrite %s', (query, chosen, expected) => {
  const places = new Map(Object.entries(chosen).map(([at, words]) => [Number(at), words]));
  expect(withChosenWords(query, places)).toBe(expected);
});

test('values, addresses and numbers have no other spellings', () => {
  const query = 'tag:(hot OR cold) to:ann@example.org 2001 filetype:pdf subject:(gas (oil*)) coal';
  expect(expandableWords(query).map(({ term, field }) => [term, field])).toEqual([
    ['gas', 'subject'],
    ['oil*', 'subject'],
    ['coal', undefined],
  ]);
});
