import { expect, test } from 'vitest';
import { type Draft, prepared, sentence, wrap } from '../../../prepared.ts';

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

const [news, other, preamble] = [1, 2, 3].map((seed) => sentence(seed, 30));
const said = (text: string, day = 0, title = 'Dye'): Draft => ({ ...note(title, ada, [ben], day), text });
/** From someone who got it through a list. */
const passedOn = (text: string, day = 1, title = 'Dye'): Draft => ({
  ...note(title, cleo, [dev], day),
  text,
});
const outlook = (text: string) =>
  `See this.\n\n-----Original Message-----\nFrom: Ada\nSent: Monday\nTo: Ben\nSubject: Dye\n\n${text}`;
const notes = (text: string, time = '09:16') =>
  `----- Forwarded by Cleo/Mill on 01/02/2020 ${time} AM -----\n\nAda\n01/01/2020 08:20 AM\nTo: Ben/Mill\ncc:\nSubject: Dye\n\n${text}`;

test.each<[string, Draft[], number[]]>([
  [
    'references, in any order and across a gap',
    [post('Re: Dye', 'c', 'a', 'b'), post('Dye', 'a'), post('Dye', 'x')],
    [0, 0, 1],
  ],
  ['two answers to a lost message', [post('Re: Dye', 'b', 'a'), post('Re: Dye', 'c', 'a')], [0, 0]],
  [
    'a reply of the same minute, imported first',
    [note('Re: Dye', ben, [ada], 0), note('Dye', ada, [ben], 0)],
    [0, 0],
  ],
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
  ['an Outlook forward without a prefix', [said(news), passedOn(outlook(news)), said(other, 2)], [0, 0, 1]],
  ['a Notes forward, wrapped anew', [said(news), passedOn(notes(wrap(news, 40)))], [0, 0]],
  ['a forward of a bare forward', [said(notes(news)), passedOn(notes(notes(news), '11:30'))], [0, 0]],
  [
    'a reply that quotes the start',
    [said(`${news}\n${other}`), passedOn(`${wrap(news, 50, '> ')}\nYes.`)],
    [0, 0],
  ],
  ['a forward months later', [said(news), passedOn(outlook(news), 90, 'FW: Dye')], [0, 0]],
  ['a forward whose clock is behind', [said(news, 1), passedOn(outlook(news), 0.8)], [0, 0]],
  ['a forward long before the same words', [said(news, 9), passedOn(outlook(news))], [0, 1]],
  [
    'a forward with no subject or date',
    [said(news + other, 0, ''), { ...passedOn(outlook(news + other), 1, ''), date: null }],
    [0, 0],
  ],
  [
    'a forward whose attachment is marked anew',
    [said(`${news}\n - dye.doc`), passedOn(outlook(`${news}\n <<dye.doc>>`))],
    [0, 0],
  ],
  ['a forward of another message of that subject', [said(news), passedOn(outlook(other))], [0, 1]],
  ['the same words, not quoted', [said(news), passedOn(`${other}\n${news}`)], [0, 1]],
  [
    'reports from one template',
    [said(preamble + news), said(preamble + other, 1), passedOn(outlook(preamble + news), 2)],
    [0, 1, 0],
  ],
  [
    'a forward of one of many equal reports',
    [said(news), said(news, 1), passedOn(outlook(news), 1.9), said(news, 2)],
    [0, 1, 1, 2],
  ],
  [
    'a few common words, quoted by a stranger',
    [said('See attached.'), passedOn(outlook('See attached.'))],
    [0, 1],
  ],
  [
    'a few words, quoted by their recipient',
    [said('See attached.'), { ...passedOn(outlook('See attached.')), from: ben }],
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
