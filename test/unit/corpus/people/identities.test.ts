import { expect, test } from 'vitest';
import { type Draft, party, prepared } from '../../../prepared.ts';

async function peopleOf(drafts: Draft[]) {
  const { project } = await prepared(drafts);
  return project.rows<{ name: string; address: string; kind: string }>(
    'SELECT name, address, kind FROM people ORDER BY id',
  );
}

const senders = (...spellings: string[]): Draft[] => spellings.map((from) => ({ from }));
const EXCHANGE = '/o=mill/ou=hq/cn=recipients/cn=aokoro';

test.each([
  ['one address', ['ada@mill.example', 'Ada Okoro <ada@mill.example>', 'Ada <ada+lists@mill.example>']],
  ['one name in one organisation', ['Okoro, Ada J. <j..okoro@mill.example>', 'ada.okoro@hq.mill.example']],
  ['an Exchange address with the name', [`OKORO, ADA <${EXCHANGE}>`, 'Ada Okoro <ada@mill.example>']],
  ['an Exchange address with the user name', [EXCHANGE, 'aokoro@mill.example']],
  ['a name without an address', ['Ada Okoro', 'Ada Okoro (E-mail) <ada@mill.example>']],
  ['one name and one user name', ['Ada Okoro <weaver7@mill.example>', 'Ada Okoro <weaver7@other.example>']],
])('%s is one person', async (_, spellings) => {
  expect(await peopleOf(senders(...spellings))).toHaveLength(1);
});

test('namesakes on one list and in one conversation stay apart', async () => {
  const drafts = ['Ada Okoro <ada@mill.example>', 'Ada Okoro <weaver@bank.example>'].map((from) => ({
    from,
    title: 'Re: Loom repairs',
    mail: { listId: 'looms.example' },
  }));
  expect(await peopleOf(drafts)).toHaveLength(2);
});

test('one name at one organisation is one person only with the same contacts, and none between them', async () => {
  const [long, short] = ['Ada Okoro <ada.okoro@mill.example>', 'Ada Okoro <aokoro@mill.example>'];
  const team = ['bo@mill.example', 'cy@mill.example', 'di@mill.example'];
  const count = async (to: string[]) =>
    (
      await peopleOf([
        { from: long, to: team },
        { from: short, to },
      ])
    ).filter(({ name }) => name === 'Ada Okoro').length;
  expect(await count(team)).toBe(1);
  expect(await count(team.slice(1))).toBe(2);
  expect(await count([...team, long])).toBe(2);
});

test.each([
  ['a first name', ['Ada <ada.okoro@mill.example>', 'Ada <ada.brandt@mill.example>', 'Ada']],
  [
    'a name in two organisations',
    ['Ada Okoro <ada.okoro@mill.example>', 'Ada Okoro <ada.okoro@bank.example>', 'Ada Okoro'],
  ],
  ['a first name as user name', ['Ada Okoro <ada@mill.example>', 'Ada Okoro <ada@bank.example>']],
  [
    'an initial and a surname as user name',
    ['Ada Okoro <aokoro@mill.example>', 'Ada Okoro <aokoro@bank.example>'],
  ],
  ['a name in one organisation', ['Ada Okoro <ada.okoro@mill.example>', 'Ada Okoro <aokoro@mill.example>']],
  ['a numbered user name', ['Ada Okoro <aokoro2@mill.example>', 'Ada Okoro <aokoro2@bank.example>']],
  ["another organisation's Exchange", [`Ada Okoro <${EXCHANGE}>`, 'Ada Okoro <ada@bank.example>']],
  ['a name on two Exchange accounts', [`Ada Okoro <${EXCHANGE}>`, `Ada Okoro <${EXCHANGE}2>`]],
  ['a department', ['Human Resources <hr@mill.example>', 'Human Resources <hr@bank.example>']],
  ['a state', ['Ada Okoro <ao@mill.tx.us>', 'Ada Okoro <weaver@bank.tx.us>']],
  ['a name at a public provider', ['Ada Okoro <ada1@gmail.com>', 'Ada Okoro <okoro@gmail.com>']],
  ['a name with other initials', ['Ada B. Okoro <abo@mill.example>', 'Ada C. Okoro <aco@mill.example>']],
  ['numbered namesakes', ['Ada Okoro <aokoro@mill.example>', 'Ada Okoro <aokoro2@mill.example>']],
  [
    'a robot address',
    [
      'Ada Okoro <notifications@hub.example>',
      'Ben Brandt <notifications@hub.example>',
      'Ada Okoro <ada@hub.example>',
    ],
  ],
  [
    'any shared address',
    ['Ada Okoro', 'Ben Brandt', 'Cleo Chen'].map((name) => `${name} <tracker@hub.example>`),
  ],
])('%s merges nobody', async (_, spellings) => {
  expect(await peopleOf(senders(...spellings))).toHaveLength(spellings.length);
});

test('namesakes who get one message stay apart', async () => {
  expect(
    await peopleOf([{ to: ['Ada Okoro <ada@mill.example>', 'Ada Okoro <okoro@mill.example>'] }]),
  ).toHaveLength(2);
});

test.each([
  ['ada.okoro@mill.example', 'Ada Okoro'],
  ['OKORO, ADA J. <a@mill.example>', 'Ada J. Okoro'],
  ["'Ada McLeod' (E-mail) <a@mill.example>", 'Ada McLeod'],
  ['Ada Okoro/HQ/Mill <a@mill.example>', 'Ada Okoro'],
  ['Larkfield Mills, Inc. <a@mill.example>', 'Larkfield Mills, Inc.'],
  ['aokoro@mill.example', 'aokoro@mill.example'],
  [EXCHANGE, 'aokoro'],
])('%s is shown as %s', async (from, name) => {
  expect((await peopleOf([{ from }]))[0].name).toBe(name);
});

test('lists and robots are told from people', async () => {
  const people = await peopleOf([
    {
      from: 'Ada Okoro <info@okoro.example>',
      to: ['spinners@mill.example'],
      mail: { listId: 'spinners.mill.example', automatic: true },
    },
    { from: 'no-reply@shop.example', to: ['all.staff@mill.example'] },
    ...Array.from({ length: 20 }, () => ({ from: 'prices@market.example' })),
  ]);
  expect(people.map(({ kind }) => kind)).toEqual(['person', 'list', 'robot', 'list', 'robot']);
});

test("applicants' and inventors' spellings are merged", async () => {
  const patent = (applicant: string, inventor: string): Draft => ({
    kind: 'patent',
    parties: [party('applicant', applicant), party('inventor', inventor)],
  });
  const people = await peopleOf([
    patent('Larkfield Co., Ltd.', 'Okoro, Adá'),
    patent('LARKFIELD COMPANY LIMITED [GB]', 'OKORO ADA J'),
    patent('Larkfield Dyes GmbH', 'A. Okoro'),
  ]);
  expect(people.map(({ name, kind }) => `${name}: ${kind}`)).toEqual([
    'Larkfield Co., Ltd.: organisation',
    'Adá Okoro: person',
    'Larkfield Dyes GmbH: organisation',
    'A. Okoro: person',
  ]);
});
