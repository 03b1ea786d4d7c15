import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRandom, randomInteger } from '../../../app/numeric/random.ts';
import { addressOf, MANAGER, mboxEntry, TEAMS } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

const NAMES = ['Ada Park', 'Bo Lund', 'Cy Moor', 'Di Wren', 'Ed Voss'];
const mailbox = (name: string) => `${name} <${addressOf(name)}>`;

function message(
  number: number,
  from: string,
  recipients: Record<string, string[]>,
  body = `Note ${number}.`,
) {
  const lines = Object.entries(recipients).flatMap(([header, names]) =>
    names.length > 0 ? [[header, names.map(mailbox).join(', ')]] : [],
  );
  const date = new Date(Date.UTC(2002, 0, 1 + number)).toUTCString();
  const headers = { 'Message-ID': `<p${number}@example.org>`, Date: date, Subject: `n${number}` };
  return mboxEntry({ ...headers, From: mailbox(from), ...Object.fromEntries(lines) }, body);
}

test('those who only got the same message are co-recipients, and no correspondents', async () => {
  const { add, call, person, run, path } = workbench();
  const [ada, bo, cy, di, ed] = NAMES;
  await add(
    'a.mbox',
    message(1, ada, { To: [bo], Cc: [bo, ada] }) +
      message(2, bo, { To: [ada, cy, di] }) +
      message(3, ada, { To: [bo], Bcc: [ed] }),
  );
  expect(await call('people.contacts', { id: (await person(ada)).id })).toMatchObject({
    correspondents: [
      { name: bo, sent: 2, received: 1, count: 3 },
      { name: ed, sent: 1, received: 0, count: 1 },
    ],
    coRecipients: [
      { name: cy, count: 1 },
      { name: di, count: 1 },
    ],
  });
  await run('export', { what: 'correspondents', out: path('c.json') });
  const rows = JSON.parse(readFileSync(path('c.json'), 'utf8'));
  expect(rows.map((row) => `${row.from_name} > ${row.to_name} ${row.messages}`).sort()).toEqual([
    'Ada Park > Bo Lund 2',
    'Ada Park > Ed Voss 1',
    'Bo Lund > Ada Park 1',
    'Bo Lund > Cy Moor 1',
    'Bo Lund > Di Wren 1',
  ]);
});

test('every count opens the messages that it counted, within a filter and after a merge', async () => {
  const { add, call, person } = workbench();
  const random = createRandom(1);
  const some = () => NAMES.filter(() => random() < 0.25);
  const mail = Array.from({ length: 50 }, (_, number) => ({
    ...{ number, from: NAMES[randomInteger(random, NAMES.length)] },
    recipients: { To: some(), Cc: some(), Bcc: some() },
  }));
  await add('a.mbox', mail.map(({ number, from, recipients }) => message(number, from, recipients)).join(''));
  const ids = new Map<string, number>();
  for (const name of NAMES) ids.set(name, (await person(name)).id);
  const filter = { since: Date.UTC(2002, 0, 11) };

  async function check() {
    const seen = mail.slice(10).map(({ number, from, recipients }) => ({
      ...{ document: number + 1, from: ids.get(from) },
      to: Object.values(recipients).flatMap((names) => names.map((name) => ids.get(name))),
    }));
    for (const a of new Set(ids.values())) {
      const { correspondents, coRecipients } = await call('people.contacts', { id: a, filter });
      for (const b of new Set(ids.values()).difference(new Set([a]))) {
        const wrote = (x, y) => (m) => m.from === x && m.to.includes(y);
        const row = correspondents.find(({ id }) => id === b);
        const together = coRecipients.find(({ id }) => id === b);
        for (const [count, kind, people, holds] of [
          [row?.sent, 'wrote', [a, b], wrote(a, b)],
          [row?.received, 'wrote', [b, a], wrote(b, a)],
          [row?.count, 'corresponded', [a, b], (m) => wrote(a, b)(m) || wrote(b, a)(m)],
          [together?.count, 'received', [a, b], (m) => [a, b].every((x) => m.to.includes(x) && m.from !== x)],
        ]) {
          const expected = seen.filter(holds).map(({ document }) => document);
          const found = await call('documents.find', {
            filter: { ...filter, exchanges: [{ kind, people }] },
            order: 'oldest',
          });
          expect([count ?? 0, [...found]]).toEqual([expected.length, expected]);
        }
      }
    }
  }
  await check();
  await call('edit.mergePeople', { people: [ids.get('Ada Park'), ids.get('Ed Voss')] });
  const { id } = await person('Ada Park');
  ids.set('Ada Park', id).set('Ed Voss', id);
  await check();
});

test('co-inventors count the patents that both invented, and not those that one applied for', async () => {
  const { add, call, keys, person } = workbench();
  await add(
    'patents.csv',
    'id,abstract,claims,inventors,applicants\n' +
      'US7000001,kiln,A kiln.,Ada Park; Bo Lund,Acme Corp\nUS7000002,loom,A loom.,Ada Park,Bo Lund\n',
  );
  const [ada, bo] = [await person('Ada Park'), await person('Bo Lund')];
  const filter = { people: [ada.id], role: 'inventor' };
  expect(await call('documents.people', { filter, roles: ['inventor'] })).toMatchObject([
    { id: bo.id, count: 1 },
  ]);
  expect(await keys({ ...filter, people: [ada.id, bo.id] })).toHaveLength(2);
  expect(await keys({ ...filter, roles: [{ person: bo.id, role: 'inventor' }] })).toEqual(['US7000001']);
  expect(await call('people.contacts', { id: ada.id })).toEqual({ correspondents: [], coRecipients: [] });
});

test('one message in a cluster makes a membership but no bridge, on the map, in lists and in reports', async () => {
  const teams = Object.values(TEAMS);
  let number = 0;
  const notes = (name: string, counts: number[]) =>
    counts.flatMap((count, team) =>
      Array.from({ length: count }, () => {
        const words = teams[team].words.split(' ').filter((_, at) => (at + number) % 5 > 0);
        return message(number++, name, { To: [teams[team].people[0]] }, `${words.join(' ')} ${number}`);
      }),
    );
  const { call, run, person, path, clusterWith } = await clusteredOffice(
    [...notes('Ada Park', [2, 1, 1]), ...notes('Bo Lund', [2, 2, 1])].join(''),
  );
  await run('layout', { run: 1 });
  for (const name of ['Ada Park', 'Bo Lund']) expect((await person(name)).memberships).toHaveLength(3);

  const listed = async (filter = {}) =>
    (await call('people.bridges', { filter })).map(({ name, bridged }) => [name, bridged.length]);
  const drawn = async (filter = {}) =>
    (await call('map.people', { run: 1, filter })).people.flatMap(({ name, bridged }) =>
      bridged > 0 ? [[name, bridged]] : [],
    );
  const bridges = [
    [MANAGER, 3],
    ['Bo Lund', 2],
  ];
  expect([await listed(), await drawn()]).toEqual([bridges, bridges]);
  const filter = { clusters: [(await clusterWith('apple')).id] };
  expect([await listed(filter), await drawn(filter)]).toEqual([[], []]);

  const { html } = await run('previewReport', { section: ['people'] });
  expect(html).toContain('Bo Lund');
  expect(html).not.toContain('Ada Park');
  await run('export', { what: 'people', out: path('p.json') });
  const rows = JSON.parse(readFileSync(path('p.json'), 'utf8'));
  expect(rows.filter((row) => row.bridges).map(({ name }) => name)).toEqual([MANAGER, 'Bo Lund']);
});
