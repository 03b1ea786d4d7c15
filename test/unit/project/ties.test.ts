import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { analyseNetwork } from '../../../app/analysis/tie-network.ts';
import { mboxEntry } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const ANN = 'Ann Lee <ann@kiln.example>';
const ANN_AT_HOME = 'Ann Lee <ann.lee@gmail.com>';
const BO = 'Bo Ray <bo@mail.kiln.example>';
const CY = 'Cy Fox <cy@lawyers.example>';
const MAIL: [month: string, headers: Record<string, string>][] = [
  ['Jan', { From: ANN, To: BO, Cc: `BO@mail.kiln.example, ${ANN}` }],
  ['Feb', { From: BO, To: ANN }],
  ['Apr', { From: ANN, To: BO, Bcc: CY }],
  ['Apr', { From: BO, To: ANN_AT_HOME }],
  ['Apr', { From: CY, To: ANN_AT_HOME, Cc: 'di@notkiln.example' }],
  ['Apr', { From: ANN, To: 'di@notkiln.example' }],
];

async function office() {
  const bench = workbench();
  const entries = MAIL.map(([month, headers], at) =>
    mboxEntry(
      {
        'Message-ID': `<${at}@x>`,
        Date: `${at + 1} ${month} 2002 10:00 +0000`,
        Subject: `${at}`,
        'X-Origin': 'Lee-A',
        ...headers,
      },
      `note ${at}`,
    ),
  );
  await bench.add('office.mbox', entries.join(''));
  const found = async (filter) =>
    [...(await bench.call('documents.find', { filter, order: 'oldest' }))].map((id) => id - 1);
  const table = async (what, options = {}) => {
    const { out } = await bench.run('export', { what, out: bench.path('t.csv'), ...options });
    return readFileSync(out, 'utf8').trim().replaceAll('T10:00:00.000Z', '').split('\n');
  };
  return { ...bench, found, table };
}

test('ties are between addresses, and a message counts once for a pair', async () => {
  const { table, call, person } = await office();
  await call('edit.mergePeople', { people: [(await person('ann@kiln')).id, (await person('Bo Ray')).id] });
  const [heading, first, ...others] = await table('ties');
  expect([heading, first]).toEqual([
    'from,to,messages,first,last',
    'ann@kiln.example,bo@mail.kiln.example,2,2002-01-01,2002-04-03',
  ]);
  expect(others).toHaveLength(7);
  expect(others).toContain('ann@kiln.example,cy@lawyers.example,1,2002-04-03,2002-04-03');
  expect(await table('ties', { filter: { until: Date.UTC(2002, 1) }, pseudonyms: true })).toEqual([
    heading,
    'Person 1,Person 1 (address 2),1,2002-01-01,2002-01-01',
    'Person 1,Person 1,1,2002-01-01,2002-01-01',
  ]);
});

test('each listed tie has the messages that its filter finds, and the picture says what it leaves out', async () => {
  const { call, found } = await office();
  for (const by of ['person', 'domain']) {
    const { ties, total } = await call('ties.list', { by });
    expect(ties[0]).toMatchObject({ messages: 2 });
    for (const { from, to, messages } of ties) {
      const keys = [from.key, to.key];
      const filter =
        by === 'domain' ? { domainTie: keys } : { exchanges: [{ kind: 'wrote', people: keys.map(Number) }] };
      expect(await found(filter)).toHaveLength(messages);
    }
    const { edges, tiesLeftOut } = await call('ties.network', { by, limit: 2 });
    expect([edges.length, tiesLeftOut]).toEqual([2, total - 2]);
  }
  expect(await call('ties.network', { by: 'domain', limit: 2 })).toMatchObject({ nodesLeftOut: 3 });
  expect(await call('ties.network', { filter: { query: 'absent' } })).toMatchObject({ nodes: [] });
});

test('filters of where mail went wait for the analyst, follow subdomains, and follow undo', async () => {
  const { call, found, table } = await office();
  await expect(found({ query: 'mail:outbound' })).rejects.toThrow('No domain is confirmed');
  await expect(found({ query: 'mail:abroad' })).rejects.toThrow('outbound, inbound');
  await expect(call('edit.organisation', { inside: ['iln.example'] })).rejects.toThrow('Nobody');
  expect((await call('ties.organisation')).proposed).toEqual(['kiln.example']);

  await call('edit.organisation', { inside: [' @Kiln.example'] });
  expect(await found({ mail: 'outbound' })).toEqual([2, 3, 5]);
  expect(await found({ mail: 'inbound' })).toEqual([4]);
  expect(await found({ mail: 'internal' })).toEqual([0, 1]);
  expect(await found({ query: 'mail:Private note' })).toEqual([3]);
  expect((await table('domains')).slice(0, 4)).toEqual([
    'domain,people,sent,received,inside',
    'kiln.example,1,3,2,true',
    'mail.kiln.example,1,2,2,true',
    'lawyers.example,1,1,1,false',
  ]);
  await expect(call('edit.organisation', { notInside: ['mail.kiln.example'] })).rejects.toThrow(
    'follows kiln.example',
  );
  await call('history.undo');
  await expect(found({ mail: 'outbound' })).rejects.toThrow('No domain is confirmed');
});

test('counsel are firms or people, and a removal forgets those who went with it', async () => {
  const { call, run, found, person } = await office();
  await expect(found({ mail: 'counsel' })).rejects.toThrow('Nobody is named');
  await call('edit.organisation', { counsel: ['lawyers.example'] });
  expect(await found({ query: 'mail:counsel' })).toEqual([2, 4]);
  await call('edit.organisation', { counselPeople: [(await person('di@notkiln')).id] });
  expect(await found({ query: 'NOT mail:counsel' })).toEqual([0, 1, 3]);
  await run('remove', { filter: { mail: 'counsel' } });
  expect(await call('ties.organisation')).toMatchObject({ counselDomains: [], counselPeople: [] });
});

test('a month without messages is a row of its own', async () => {
  const { table } = await office();
  expect(await table('custodians', { pseudonyms: true })).toEqual([
    'custodian,month,messages',
    ...['01,1', '02,1', '03,0', '04,4'].map((row) => `Custodian 1,2002-${row}`),
  ]);
  expect(await table('custodians', { filter: { query: 'absent' } })).toHaveLength(1);
});

test('a project of format 1 takes the analyst’s word on domains', async () => {
  const { call } = workbench('test/formats/format-1.skein');
  const { proposed } = await call('ties.organisation');
  await call('edit.organisation', { inside: [proposed[0]] });
  expect((await call('ties.organisation')).inside).toEqual([proposed[0]]);
});

test('two circles joined by one person are two communities with that broker, every time', () => {
  const pairs = ['01', '02', '12', '23', '34', '45', '46', '56'];
  const edges = pairs.map(([from, to]) => ({
    from: +from,
    to: +to,
    messages: [from, to].includes('3') ? 1 : 5,
  }));
  const nodes = analyseNetwork(7, edges);
  const communities = nodes.map(({ community }) => community).toSpliced(3, 1);
  expect(communities.join('')).toMatch(/^(?:000111|111000)$/);
  expect(nodes[3].betweenness).toBeCloseTo(9 / 15);
  expect(analyseNetwork(7, edges)).toEqual(nodes);
});
