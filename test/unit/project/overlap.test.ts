import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mboxEntry, officeMail, TEAMS } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const message = (day: number, subject: string, body: string, headers = {}) =>
  mboxEntry(
    {
      'Message-ID': `<k${day}@example.org>`,
      From: `writer${day}@example.org`,
      Date: `${day} Mar 2024 10:00 +0000`,
      Subject: subject,
      ...headers,
    },
    body,
  );
const ASKED = message(1, 'Kiln', 'Is the kiln lit?');
const ANSWERED = message(2, 'Re: Kiln', 'Since dawn.\n\n> Is the kiln lit?', {
  References: '<k1@example.org>',
});

test('a message is skipped only while its container is in the list', async () => {
  const { add, call, run, path } = workbench();
  const find = async (filter) => [...(await call('documents.find', { filter, order: 'oldest' }))];
  await add('first.mbox', ASKED);
  expect(await find({ query: 'is:contained' })).toEqual([]);
  await add('second.mbox', ANSWERED);
  const [asked, answered] = await find({});
  const skipContained = true;
  expect(await find({ query: 'is:contained' })).toEqual([asked]);
  expect(await call('overlap.containers', { id: asked })).toEqual([answered]);
  expect(await find({ skipContained })).toEqual([answered]);
  expect(await call('overlap.skipped', { filter: { skipContained } })).toBe(1);
  expect(await find({ skipContained, query: 'from:writer1' })).toEqual([asked]);

  await run('export', { what: 'documents', out: path('all.csv') });
  const [{ key }] = await call('documents.rows', { ids: [answered] });
  expect(readFileSync(path('all.csv'), 'utf8')).toContain(`,${key},`);

  await call('edit.setAside', { filter: { query: 'dawn' }, reason: 'Junk' });
  expect(await find({ skipContained })).toEqual([asked]);
  expect(await find({ query: 'is:contained' })).toEqual([]);
  expect(await call('overlap.containers', { id: asked })).toEqual([]);
});

test('near copies are grouped and compared, and a reply is no copy of what it quotes', async () => {
  const { add, call } = workbench();
  const words = Object.values(TEAMS).map((team) => team.words);
  const offer = (price: number) => `We offer ${price} for the ${words.join('\n')}`;
  const quoted = `No.\n\n${offer(40).replace(/^/gm, '> ')}`;
  await add(
    'offers.mbox',
    message(1, 'Offer', offer(40)) +
      message(2, 'Offer', offer(55).replaceAll('\n', ' ')) +
      message(3, 'Re: Offer', quoted) +
      officeMail(30, { filler: 2 }),
  );
  const [from, to] = await call('documents.find', { filter: { query: 'offer' }, order: 'oldest' });
  expect(await call('overlap.groups', { filter: {} })).toEqual([[from, to]]);
  // Each has 39 runs of three words, of which three hold the price.
  expect(await call('overlap.nearCopies', { id: from, filter: {} })).toEqual([
    { document: to, resemblance: 36 / 42 },
  ]);
  const { text } = await call('overlap.difference', { from, to });
  expect(text.filter(({ change }) => change !== 'same')).toEqual([
    { change: 'removed', text: '40 ', words: 1 },
    { change: 'added', text: '55 ', words: 1 },
  ]);
});
