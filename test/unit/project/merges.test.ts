import { expect, test } from 'vitest';
import { mboxEntry } from '../../office.ts';
import { workbench } from '../../workbench.ts';

let sent = 0;
const message = (From: string, To = 'Bo Lund <bo@mill.example>') =>
  mboxEntry(
    {
      'Message-ID': `<m${++sent}@example.org>`,
      Date: 'Tue, 1 Jan 2002 10:00:00 +0000',
      Subject: `n${sent}`,
      From,
      To,
    },
    `Note ${sent}.`,
  );

async function office(...messages: string[]) {
  const bench = workbench();
  await bench.add('a.mbox', messages.join(''));
  const offers = async () => (await bench.call('merges.offers')).offers;
  return { ...bench, offers };
}

const ids = (offer) => offer.people.map(({ id }) => id);
const addresses = (offer) =>
  offer.people
    .map(({ address }) => address)
    .sort()
    .join(' ');
const ROBERT = 'Robert Voss <robert.voss@mill.example>';
const BOB = 'Voss, Bob <bob.voss@mill.example>';

test('nicknames and user names are offered with their evidence, and doubts rank last', async () => {
  const [one, other] = ['Ada Park <ada@mill.example>', 'Ada Park <park@mill.example>'];
  const { offers } = await office(
    ...[ROBERT, BOB, 'Roberta Voss <roberta@mill.example>', 'cy.moor@mill.example', 'cmoor@mill.example'].map(
      (from) => message(from),
    ),
    ...['Di A. Wren <di@mill.example>', 'Di B. Wren <wren@bank.example>'].map((from) => message(from)),
    message(one, other),
    message(other, one),
  );
  expect(
    (await offers()).map((offer) => [addresses(offer), offer.for[0], offer.against, offer.strong]),
  ).toEqual([
    [
      'bob.voss@mill.example robert.voss@mill.example',
      'Robert and Bob are forms of one name, and the surname is the same.',
      [],
      true,
    ],
    ['cmoor@mill.example cy.moor@mill.example', 'cmoor@mill.example fits the name Cy Moor.', [], false],
    [
      'ada@mill.example park@mill.example',
      'Both go by the name Ada Park.',
      ['They write to each other, in 2 messages.'],
      false,
    ],
  ]);
});

test('an answer can be undone, and a refusal outlives an import that would have merged them', async () => {
  const short = 'Robert Voss <rvoss@mill.example>';
  const { offers, call, add } = await office(message(ROBERT), message(short));
  const count = async () => (await call('people.find', { name: 'voss' })).total;
  const people = ids((await offers())[0]);
  await call('merges.accept', { people });
  expect([await count(), await offers()]).toEqual([1, []]);
  await expect(call('merges.refuse', { people })).rejects.toThrow('one person already');
  await call('history.undo');
  await call('merges.refuse', { people });
  expect(await offers()).toEqual([]);
  await call('history.undo');
  expect(await offers()).toHaveLength(1);
  await call('history.redo');
  const team = 'cy@mill.example, di@mill.example, ed@mill.example';
  await add('b.mbox', message(ROBERT, team) + message(short, team));
  expect([await count(), await offers()]).toEqual([2, []]);
  await call('history.undo');
  expect(await count()).toBe(1);
});

test('accepting the strong offers joins no refused pair through a third, and is one edit', async () => {
  const { offers, call } = await office(
    ...[ROBERT, BOB, 'Rob Voss <rob@mill.example>'].map((from) => message(from)),
  );
  expect(await offers()).toHaveLength(2);
  const people = ids((await offers())[0]);
  await call('merges.refuse', { people });
  expect(await call('merges.acceptStrong')).toEqual({ merged: 1 });
  expect(new Set((await call('people.identify', { ids: people })).map(({ id }) => id)).size).toBe(2);
  expect(await offers()).toEqual([]);
  await call('history.undo');
  expect((await call('people.find', { name: 'voss' })).total).toBe(3);
});

test('those who were split are not offered again', async () => {
  const { offers, call } = await office(message(ROBERT), message(BOB));
  const people = ids((await offers())[0]);
  await call('merges.accept', { people });
  await call('edit.splitPerson', { parties: [people[1]] });
  expect(await offers()).toEqual([]);
});
