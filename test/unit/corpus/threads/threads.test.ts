import { expect, test } from 'vitest';
import { type Draft, prepared } from '../../../prepared.ts';

const [ada, ben, cleo, dev] = ['ada', 'ben', 'cleo', 'dev'].map((user) => `${user}@example.org`);
const note = (title: string, from: string, to: string[], day: number, mail = {}): Draft => ({
  title,
  from,
  to,
  day,
  mail,
});
const post = (title: string, messageId: string, ...references: string[]): Draft => ({
  title,
  mail: { messageId, references },
});

test.each<[string, Draft[], number[]]>([
  [
    'references, in any order and across a gap',
    [post('Re: Dye', 'c', 'a', 'b'), post('Dye', 'a'), post('Dye', 'x')],
    [0, 0, 1],
  ],
  ['two answers to a lost message', [post('Re: Dye', 'b', 'a'), post('Re: Dye', 'c', 'a')], [0, 0]],
  [
    'a reply that starts a new subject',
    [post('Dye', 'a'), post('Van for sale', 'b', 'a'), post('Re: Van for sale', 'c', 'a', 'b')],
    [0, 1, 1],
  ],
  [
    'a subject that drifts',
    [post('Indigo prices', 'a'), post('Madder (was: Indigo prices)', 'b', 'a')],
    [0, 0],
  ],
  ['one id on many messages', [post('Dye', 'a'), post('Van', 'a'), post('Re: Wool', 'b', 'a')], [0, 1, 2]],
  ['references in a circle', [post('Re: Dye', 'a', 'b'), post('Re: Dye', 'b', 'b', 'a')], [0, 0]],
  [
    "a provider's ids",
    ['1', '1', '2'].map((providerThread, day) => note('Re: Dye', ada, [ben], day, { providerThread })),
    [0, 0, 1],
  ],
  [
    'subject and people',
    [
      note('Lunch', ada, [ben], 0),
      note('Lunch', cleo, [dev], 0.1),
      note('RE: lunch', ben, [ada], 0.2),
      note('AW: Lunch', dev, [cleo], 0.3),
    ],
    [0, 1, 0, 1],
  ],
  ['the same subject much later', [note('Lunch', ada, [ben], 0), note('Re: Lunch', ben, [ada], 40)], [0, 1]],
  [
    'a daily report',
    [note('The daily mill report', ada, [ben], 0), note('The daily mill report', ada, [ben], 1)],
    [0, 1],
  ],
  [
    'a report forwarded daily',
    [note('FW: The mill report', ada, [ben], 0), note('FW: The mill report', ada, [ben], 1)],
    [0, 1],
  ],
  ['no subject', [note('', ada, [ben], 0), note('Re:', ben, [ada], 0.1)], [0, 1]],
  [
    'strangers who both answer "Question"',
    [note('Re: Question', ada, [dev], 0), note('Re: Question', ben, [dev], 1)],
    [0, 1],
  ],
  [
    'an inbox without its sent mail',
    [note('Re: New loom budget', ada, [dev], 0), note('Re: New loom budget', ben, [dev], 1)],
    [0, 0],
  ],
  [
    'patent families',
    ['f', undefined, 'f', undefined].map((family) => ({
      kind: 'patent',
      patent: { claims: '', classes: [], family },
    })),
    [0, 1, 0, 2],
  ],
])('groups with %s', async (_, drafts, groups) => {
  expect([...(await prepared(drafts)).corpus.groups]).toEqual(groups);
});
