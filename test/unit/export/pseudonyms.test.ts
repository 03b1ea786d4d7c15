import { expect, test } from 'vitest';
import { createPseudonyms } from '../../../app/export/pseudonyms.ts';

const people = [
  { id: 7, name: 'Ingrid Halvorsen', address: 'ihalvor@example.org', kind: 'person' },
  { id: 3, name: 'Noor Price', address: 'noor.price@example.org', kind: 'person' },
  { id: 9, name: '山田太郎', address: 'yamada@example.org', kind: 'person' },
  { id: 4, name: 'Cider Works Ltd', address: '', kind: 'organisation' },
];
const spellings = [{ id: 7, name: 'Inga Halvorsen', address: 'inga@example.net', kind: 'person' }];
const naming = createPseudonyms(people, spellings, ['the price of apples and the price of pears ']);

test.for([
  ['Ask Ingrid Halvorsen today', 'Ask Person 1 today'],
  ['HALVORSEN, Inga wrote', 'Person 1 wrote'],
  ['ingrid’s note, via ihalvor', '[name]’s note, via [name]'],
  ['Write to <inga@example.net> or stranger@example.com', 'Write to <Person 1> or [address]'],
  ['Noor Price on the price of cider', 'Person 2 on the price of cider'],
  ['山田太郎さんへ', '[name]'],
])('%s becomes %s', ([text, expected]) => {
  expect(naming.text(text)).toBe(expected);
});

test('people lose their addresses, and companies keep their names', () => {
  expect([people[1], people[3]].map(naming.person)).toEqual([
    { name: 'Person 2', address: '' },
    { name: 'Cider Works Ltd', address: '' },
  ]);
});
