import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMatches } from '../../../app/store/search/highlight.ts';
import { parseQuery } from '../../../app/store/search/query.ts';
import { workbench } from '../../workbench.ts';

const TABLE = `id,title,text
a,A,red apple pie
b,B,green apple and pear
c,C,pear near the Café
d,D,東京都の電力市場について
e,E,text: don't drop table documents
`;

test.for([
  ['apple', 'ab'],
  ['apple pear', 'b'],
  ['apple AND pear', 'b'],
  ['pie OR cafe', 'ac'],
  ['apple NOT pear', 'a'],
  ['apple -pear', 'a'],
  ['NOT apple', 'cde'],
  ['pie OR NOT pear', 'ade'],
  ['(red OR green) pear', 'b'],
  ['NOT (apple OR pear)', 'de'],
  ['"apple pie"', 'a'],
  ['“apple pie', 'a'],
  ['"pie apple"', ''],
  ['app*', 'ab'],
  ['CAFÉ', 'c'],
  ['電力', 'd'],
  ['力電', ''],
  ["text: don't", 'e'],
  ['NEAR', 'c'],
  ['pear) (', 'bc'],
  ['', 'abcde'],
])('the search %s finds %s', async ([query, expected]) => {
  const { add, keys } = workbench();
  await add('documents.csv', TABLE);
  expect((await keys({ query })).join('')).toBe(expected);
});

test('a query and its negation split the corpus, whatever is typed', async () => {
  const { add, keys } = workbench();
  await add('documents.csv', TABLE);
  const piece = fc.constantFrom(
    'apple',
    'pear',
    'pi*',
    'AND',
    'OR',
    'NOT',
    '-red',
    '^',
    ':',
    "'",
    ';--',
    '{a}',
    '電',
    '"pear near"',
    '(pie OR green)',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
      const query = `${pieces.join(' ')} OR table`;
      const found = [...(await keys({ query })), ...(await keys({ query: `NOT (${query})` }))];
      expect(found.sort().join('')).toBe('abcde');
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('highlights cover whole phrases, and nothing that was ruled out', () => {
  const text = 'Apples, apple\n pie, café and pear; 電力市場';
  const spans = findMatches(text, parseQuery('"apple pie" cafe 電力 appl* -pear')!.phrases);
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual([
    'Apples',
    'apple\n pie',
    'café',
    '電力',
  ]);
});
