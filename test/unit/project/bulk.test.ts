import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findBulkMail } from '../../../app/project/bulk/find.ts';
import { Project } from '../../../app/store/project.ts';
import { alerts, newsletter, series, spam } from '../../bulk-mail.ts';
import { matterMail } from '../../matters.ts';
import { addressOf, MANAGER, officeMail, TEAMS } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const COLLEAGUE = addressOf(TEAMS.harbour.people[0]);
const FOOTER = 'To unsubscribe, write to us.';
const LIST = {
  'List-Id': '<bees.lists.example>',
  'List-Unsubscribe': '<mailto:x@lists.example>',
  Precedence: 'bulk',
};

/** Each has a word of its own in its subject, and the reason that all its messages get. */
const CASES: [string, string | undefined, string][] = [
  ['gazette', 'subscription', newsletter(6)],
  ['backup', 'template', alerts(8)],
  [
    'meter',
    'template',
    ['north', 'south', 'east', 'west', 'upper']
      .map((dial) =>
        series(40, { From: COLLEAGUE, Subject: `Meter reading, ${dial} #` }, `The ${dial} dial stands at #.`),
      )
      .join(''),
  ],
  [
    'fossils',
    undefined,
    series(
      1,
      {
        From: 'ivo@rock.example',
        Subject: 'Fossils',
        'Mailing-List': 'list rocks@groups.example',
        'List-Unsubscribe': '<mailto:x@groups.example>',
      },
      'Found one.',
    ),
  ],
  ['watches', 'promotion', spam(2)],
  ['lamps', 'mailshot', series(1, { From: 'pat@lamps.example', Subject: 'Lamps' }, FOOTER)],
  [
    'almanac',
    'list-header',
    series(
      1,
      { From: 'jo@almanac.example', Subject: 'Almanac', 'List-Unsubscribe': '<https://almanac.example>' },
      'Rain.',
    ),
  ],
  [
    'receipt',
    'automatic-header',
    series(1, { From: 'till@cafe.example', Subject: 'Receipt', 'Auto-Submitted': 'auto-generated' }, 'Tea.'),
  ],
  [
    'parcel',
    'automatic-wording',
    series(1, { From: 'van@post.example', Subject: 'Parcel' }, 'Do not reply to this message.'),
  ],
  ['away', 'automatic-reply', series(1, { From: COLLEAGUE, Subject: 'Automatic reply: away' }, 'Back soon.')],
  ['headlines', 'feed', series(5, { From: 'news@paper.example', Subject: 'Headlines #' }, 'Item #.')],
  [
    'worth',
    undefined,
    series(1, { From: 'kim@else.example', Subject: 'Fwd: Worth a look' }, `Read this.\n\n${FOOTER}`),
  ],
  [
    'pasted',
    undefined,
    series(
      1,
      { From: 'lee@other.example', Subject: 'Pasted' },
      `Odd.\n\n-----Original Message-----\n${FOOTER}`,
    ),
  ],
  [
    'merger',
    undefined,
    series(
      9,
      { From: 'announcements@example.org', Subject: 'Merger news #', Precedence: 'bulk' },
      'We merge.',
    ),
  ],
  [
    'memo',
    undefined,
    series(
      9,
      { From: addressOf(MANAGER), Subject: 'Weekly memo #', Precedence: 'bulk' },
      `All is well. ${FOOTER}`,
    ),
  ],
  [
    'position',
    undefined,
    series(12, { From: 'ada.brine@ship.example', Subject: 'Position report #' }, 'At sea, day #.'),
  ],
  [
    'tariff',
    undefined,
    series(
      1,
      { From: 'max@law.example', Subject: 'Tariff' },
      'Customers may opt out of the tariff, and the meter is to be removed.',
    ),
  ],
  [
    'swarms',
    undefined,
    series(4, { From: 'keeper#@hive#.example', Subject: 'Swarms #', ...LIST }, FOOTER) +
      series(1, { From: 'una@hive.example', Subject: 'Re: Swarms 0', ...LIST }, FOOTER),
  ],
];

test('bulk mail is told from personal mail that looks like it', async () => {
  const { add, call, file } = workbench();
  await add('office.mbox', officeMail(60) + CASES.map(([, , mail]) => mail).join(''));
  const project = new Project(file);
  onTestFinished(() => project.close());
  const found = findBulkMail(project);
  let expected = 0;
  for (const [word, reason] of CASES) {
    const ids = await call('documents.find', { filter: { query: `subject:${word}` } });
    expect(new Set(Array.from(ids, (id) => found.get(id))), word).toEqual(new Set([reason]));
    if (reason) expected += ids.length;
  }
  expect(found.size).toBe(expected);
});

async function mailbox(bulk = newsletter(12) + alerts(10) + spam(6)) {
  const bench = workbench();
  await bench.add('office.mbox', matterMail() + bulk);
  const result = await bench.run('cluster');
  const table = async (what: string, more = {}) => {
    await bench.run('export', { what, out: bench.path('table.json'), ...more });
    return JSON.parse(readFileSync(bench.path('table.json'), 'utf8'));
  };
  const branch = async (more = {}) => {
    const nodes = await table('topics', more);
    const below = (node) => [
      node.name,
      node.size,
      ...nodes.filter(({ parent }) => parent === node.id).map(below),
    ];
    return below(nodes.findLast(({ parent }) => parent === null));
  };
  const repeats = async () => {
    await bench.run('export', { what: 'record', out: bench.path('record.json') });
    return bench.run('repeat', { record: bench.path('record.json') });
  };
  return { ...bench, result, table, branch, repeats, bulk: result.clusters.at(-1).id };
}

const BRANCH = [
  'Bulk mail',
  28,
  ['Newsletters and feeds', 12],
  ['Automatic notices', 10],
  ['Advertising and spam', 6],
];

test('it is the last cluster, by kind and sender, and the others are as they would be without it', async () => {
  const rival = series(
    10,
    { From: 'ed@tides.example', Subject: 'Crane cargo #' },
    'Apple, vessel, stage #. Unsubscribe.',
  );
  const { branch, call, keys, bulk, result, repeats } = await mailbox(
    newsletter(12) + alerts(10) + spam(6) + rival,
  );
  expect(await branch()).toEqual([
    'Bulk mail',
    38,
    ['Newsletters and feeds', 22, ['zelda.quill@gazette.example', 12], ['ed@tides.example', 10]],
    ...BRANCH.slice(3),
  ]);
  const [id] = await call('documents.find', { filter: { query: 'nebula' } });
  expect(await call('bulk.reason', { id })).toBe('subscription');
  expect(await call('documents.shares', { id })).toEqual([{ cluster: bulk, share: 1 }]);
  const [personal] = await call('documents.find', { filter: { query: 'hailstorm' } });
  expect(await call('bulk.reason', { id: personal })).toBeNull();
  expect(await repeats()).toEqual({ same: true, differences: [] });

  const without = await mailbox('');
  expect(without.result.clusters).toHaveLength(result.clusters.length - 1);
  for (const cluster of without.result.clusters)
    expect(await keys({ clusters: [cluster.id] })).toEqual(await without.keys({ clusters: [cluster.id] }));
});

test('outside a sample it still goes by its kind and sender', async () => {
  const rival = series(24, { From: 'ed@tides.example', Subject: 'Crane cargo #' }, 'Vessel #. Unsubscribe.');
  const { branch, run } = await mailbox(newsletter(26) + alerts(20) + rival);
  const whole = await branch();
  await run('cluster', { sampleSize: 170 });
  expect(new Set((await branch()).flat(2))).toEqual(new Set(whole.flat(2)));
});

test('a run with a given number of clusters, or of bulk mail alone, has no such branch', async () => {
  const { run, call, service, bulk } = await mailbox();
  const { id } = await call('analyses.create', { name: 'Feeds', filter: { clusters: [bulk] } });
  for (const request of [{ k: 3 }, { k: 3, tree: 'topics' }, { preset: 'paper' }, { tree: 'none' }])
    expect((await run('cluster', request)).clusters.filter((cluster) => cluster.bulk)).toEqual([]);
  service.analysis = id;
  const { clusters } = await run('cluster');
  expect(clusters.length).toBeGreaterThan(1);
  expect(clusters.filter((cluster) => cluster.bulk)).toEqual([]);
});

test('steering keeps the branch, its name and its later issues, and a seed takes a document out', async () => {
  const { run, add, call, branch, repeats, bulk } = await mailbox();
  for (const change of [
    { action: 'split', cluster: bulk },
    { action: 'merge', clusters: [1, bulk] },
  ])
    await expect(run('steer', { change })).rejects.toThrow('not split or merged');
  await expect(run('steer', { change: { action: 'seed', words: ['nebula'] } })).rejects.toThrow(
    'only bulk mail',
  );
  await call('edit.cluster', { run: 1, cluster: bulk, note: 'Skimmed' });
  for (const change of [
    { action: 'split', cluster: 1 },
    { action: 'merge', clusters: [1, 2] },
    { action: 'remove-word', word: 'apple' },
    { action: 'refine' },
  ]) {
    await run('steer', { change });
    expect(await branch()).toEqual(BRANCH);
  }
  expect((await call('runs.get')).clusters.at(-1)).toMatchObject({ bulk: true, note: 'Skimmed' });

  await add('later.mbox', newsletter(2, 12) + matterMail(3, 500));
  const [id] = await call('documents.find', { filter: { query: 'tape' } });
  await run('steer', { change: { action: 'seed', documents: [id] } });
  expect(await call('bulk.reason', { id })).toBeNull();
  expect(await branch()).toEqual([
    'Bulk mail',
    29,
    ['Newsletters and feeds', 14],
    ['Automatic notices', 9],
    BRANCH[4],
  ]);
  expect(await repeats()).toEqual({ same: true, differences: [] });
});

test('once it is set aside, later runs have no branch', async () => {
  const { run, call, bulk } = await mailbox();
  await call('edit.setAside', { filter: { clusters: [bulk] }, reason: 'Bulk mail' });
  for (const { clusters } of [await run('steer', { change: { action: 'refine' } }), await run('cluster')])
    expect(clusters.map((cluster) => cluster.bulk)).toEqual(Array(bulk - 1).fill(undefined));
});

test('pseudonyms hide a sender’s node, and keep Skein’s own names', async () => {
  const rival = series(10, { From: 'ed@tides.example', Subject: 'Tides #' }, 'Ebb #. Unsubscribe.');
  const { run, path } = await mailbox(newsletter(12) + rival + alerts(10));
  const report = async (pseudonyms: boolean) => {
    await run('export', { what: 'report', out: path('report.html'), topicDepth: 2, pseudonyms });
    return readFileSync(path('report.html'), 'utf8');
  };
  expect(await report(false)).toContain('zelda.quill@gazette.example');
  const hidden = await report(true);
  for (const name of ['Bulk mail', 'Newsletters and feeds']) expect(hidden).toContain(name);
  expect(hidden).not.toMatch(/zelda|quill|ed@tides/i);
});
