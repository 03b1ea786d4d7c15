import { expect, test } from 'vitest';
import { loadSpelling } from '../../../app/export/dictionary.ts';
import { Pseudonyms } from '../../../app/export/pseudonyms.ts';

const people = [
  { id: 7, name: 'Ingrid Halvorsen', address: 'ihalvor@example.org', kind: 'person' },
  { id: 3, name: 'Noor Price', address: 'noor.price@example.org', kind: 'person' },
  { id: 1, name: 'Bill J. Reed', address: 'bill@example.org', kind: 'person' },
  { id: 4, name: 'Cider Works Ltd', address: '', kind: 'organisation' },
  { id: 5, name: 'QUIST ANNA', address: '', kind: 'organisation' },
];
const sources = {
  people,
  spellings: [{ id: 7, name: 'Inga Halvorsen', address: 'inga@example.net', kind: 'person' }],
  texts: [
    ...new Array(5).fill('the price of scrumpy is on the bill today'),
    'we met Mr. Plumber and Zelenko there',
  ],
  spelling: await loadSpelling(),
  reveal: ['Bergen'],
};

test.for([
  ['Ask Ingrid Halvorsen today', 'Ask Person 1 today'],
  ['HALVORSEN, Inga wrote', 'Person 1 wrote'],
  ['ingrid’s note, via ihalvor', '[name]’s note, via [name]'],
  ['Write to <inga@example.net> or stranger@example.com', 'Write to <Person 1> or [address]'],
  ['Noor Price on the price of scrumpy', 'Person 2 on the price of scrumpy'],
  ["Bill J Reed: don't pay Bill’s bill", "Person 3: don't pay [name]’s bill"],
  ['Plumber, plumber, zelenko and Sanders', '[name], [name], [name] and [name]'],
  ['Look into Dr. Ladder, or Zed Ladder', 'Look into Dr. [name], or [name] [name]'],
  ['RS told April on Monday, April 9th', '[name] told [name] on Monday, April 9th'],
  ['Harbour colours, harbor colors', 'Harbour colours, harbor colors'],
  ['山田太郎さんへ', '[name]'],
  ['Call 4-0199, x40199 or ext. 199 by 2001-05-04', 'Call [number], [number] or [number] by 2001-05-04'],
  ['Call 555-010-9999 in Bergen by 2001-05-04', 'Call [number] in Bergen by 2001-05-04'],
])('%s becomes %s', ([text, expected]) => {
  expect(new Pseudonyms(sources).text(text)).toBe(expected);
});

test('a company keeps its name, an applicant who may be a person does not, and the analyst is told', () => {
  const pseudonyms = new Pseudonyms(sources);
  expect(people.slice(3).map(({ id, name }) => pseudonyms.person(id, name))).toEqual([
    'Cider Works Ltd',
    'Applicant 4',
  ]);
  pseudonyms.text('Zelenko and zelenko');
  expect(pseudonyms.hidden).toEqual([
    { kind: 'person', text: 'QUIST ANNA', shownAs: 'Applicant 4', count: 1 },
    { kind: 'word', text: 'Zelenko', shownAs: '[name]', count: 2 },
  ]);
});
