import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Project } from '../../../app/store/project.ts';
import { rewriteFile } from '../../../app/store/rewrite-file.ts';
import { mboxEntry, officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

/** Only these have Una, Zanzibar and "tulips", which is the commonest spelling of its stem. */
const JUNK = Array.from({ length: 6 }, (_, at) =>
  mboxEntry(
    {
      From: 'Una Quill <una@example.net>',
      Date: `${at + 1} Jun 2001 09:30 +0000`,
      Subject: `zanzibar ${at}`,
    },
    `zanzibar offer${at} tulips`,
  ),
).join('');
const junk = { query: 'zanzibar' };
const TRACES = /zanzib|quill|una@|tulips/i;

const traceIn = (file: string) =>
  [file, `${file}-wal`]
    .map((path) => (existsSync(path) ? readFileSync(path, 'latin1') : ''))
    .join()
    .match(TRACES)?.[0];

async function labelTeams({ call }) {
  for (const label of ['apple', 'crane', 'zanzibar'])
    await call('edit.label', {
      documents: await call('documents.find', { filter: { query: label } }),
      label,
    });
}

test('rules overlap, are counted, and are restored or undone one by one', async () => {
  const { call } = await clusteredOffice(JUNK);
  const count = async (filter = {}) => (await call('documents.find', { filter })).length;
  const { rule } = await call('edit.setAside', { filter: junk, reason: 'Junk' });
  const late = { since: Date.UTC(2001, 5, 4) };
  expect(
    await call('edit.setAside', {
      filter: { any: [late, { until: Date.UTC(2001, 0, 3) }] },
      reason: 'Dates',
    }),
  ).toMatchObject({ rule: { documents: 5, exclusive: 2 }, setAside: 8 });
  expect([await count(), await count(junk), await count({ not: junk })]).toEqual([58, 0, 58]);
  expect([await count({ withSetAside: true }), await count({ setAsideBy: rule.id })]).toEqual([66, 6]);
  expect(await call('setAside.count', { filter: late })).toBe(3);
  expect(await call('runs.get')).toMatchObject({ id: 1, newer: 0 });

  expect(await call('edit.restore', { rules: [rule.id] })).toEqual({
    restored: 3,
    stillAside: 3,
    setAside: 5,
  });
  await call('history.undo');
  expect(await count()).toBe(58);
  await call('history.undo');
  expect(await call('setAside.rules')).toMatchObject([{ reason: 'Junk', description: 'search “zanzibar”' }]);
  await expect(call('edit.setAside', { filter: {}, reason: 'All' })).rejects.toThrow('every document');
  expect(await call('project.overview')).toMatchObject({ documents: 66, setAside: 6 });
});

test('runs, steering, training and suggestions go without them', async () => {
  const bench = workbench();
  const { add, call, run, write, service } = bench;
  await add('office.mbox', JUNK + officeMail(60));
  await labelTeams(bench);
  const clustered = ({ clusters, unassigned }) => clusters.reduce((sum, { size }) => sum + size, unassigned);
  const first = await run('cluster', { k: 4 });
  const { rule } = await call('edit.setAside', { filter: junk, reason: 'Junk' });

  const merged = await run('steer', { change: { action: 'merge', clusters: [1, 2] } });
  expect(clustered(merged)).toBe(60);
  const { overlaps } = await call('runs.compare', { first: first.run, second: merged.run });
  expect(new Set(overlaps.map((overlap) => overlap.first)).size).toBe(overlaps.length);
  expect(JSON.stringify(await run('cluster', { k: 4 }))).not.toContain('zanzibar');
  expect(await run('train', { model: 'logistic' })).toMatchObject({
    predictions: 60,
    classes: ['apple', 'crane'],
    newer: 0,
  });
  const request = { textFile: write('draft.txt', 'zanzibar crane'), method: 'tfidf', top: 66 };
  const { leading } = (await run('suggest', request)).rankings[0];
  const rows = await call('documents.rows', { ids: leading.map(({ document }) => document) });
  expect(rows.map(({ key }) => key)).toEqual(leading.map(({ id }) => id));
  expect(JSON.stringify(leading)).not.toContain('zanzibar');

  service.withSetAside = true;
  expect(JSON.stringify((await run('suggest', request)).rankings[0].leading)).toContain('zanzibar');
  service.withSetAside = false;
  await call('edit.restore', { rules: [rule.id] });
  expect(await call('runs.get')).toMatchObject({ newer: 6 });
  expect(await call('models.get')).toMatchObject({ newer: 6 });
});

test('exports leave them out, the report lists the rule, and repeat replays it', async () => {
  const bench = await clusteredOffice(JUNK);
  const { call, run, path } = bench;
  await labelTeams(bench);
  // No input file holds this label.
  const { rule } = await call('edit.setAside', { filter: { label: 'zanzibar' }, reason: 'Bulk <offers>' });
  await run('cluster', { k: 3 });
  const exported = async (what, name, filter = {}) =>
    readFileSync((await run('export', { what, out: path(name), filter })).out, 'utf8');
  for (const [what, name] of [
    ['documents', 'a.csv'],
    ['people', 'a.csv'],
    ['terms', 'a.csv'],
    ['mail', 'a.mbox'],
    ['graph', 'a.gexf'],
  ]) {
    expect(await exported(what, name), what).not.toMatch(/zanzibar|quill/i);
    expect(await exported(what, name, { withSetAside: true }), what).toMatch(/zanzibar|quill/i);
  }
  expect(JSON.parse(await exported('ledger', 'a.json'))).toHaveLength(66);
  expect(await exported('report', 'part.html', { query: 'crane' })).not.toContain('Bulk');
  expect(await exported('report', 'part.html', { not: { query: 'crane' } })).toContain('Bulk');
  expect(await exported('report', 'a.html')).toMatch(
    new RegExp(`Bulk &lt;offers&gt;.*?${rule.at.slice(0, 10)}.*?Applied.*?>6<`, 's'),
  );

  await call('edit.restore', { rules: [rule.id] });
  for (const useProject of [false, true])
    expect(await run('repeat', { record: path('a.html'), useProject })).toEqual({
      same: true,
      differences: [],
    });
  expect(await call('setAside.rules')).toEqual([]);
});

test('a removal keeps the results that do not hold its documents, and none of their words', async () => {
  const bench = await clusteredOffice();
  const { add, call, run, file, folder, path, person } = bench;
  await run('export', { what: 'record', out: path('before.json') });
  await add(
    'more.mbox',
    JUNK +
      [1, 2, 3]
        .map((at) =>
          mboxEntry(
            { From: 'ida@example.org', Date: '1 May 2001 09:30 +0000', Subject: `tulip ${at}` },
            `tulip apple pear ${at}`,
          ),
        )
        .join(''),
  );
  await labelTeams(bench);
  await run('cluster', { k: 4 });
  await run('train', { model: 'logistic' });
  await call('edit.stopWord', { word: 'quill', stopped: true });
  const una = { people: [(await person('Una')).id] };
  const { id: analysis } = await call('analyses.create', { name: 'No Zanzibar', filter: { not: una } });
  const ofAnalysis = await run('cluster', { k: 3, analysis });
  const early = { until: Date.UTC(2001, 0, 3) };
  await call('edit.setAside', {
    filter: { any: [{ query: 'zanzib*' }, early] },
    reason: 'From una@example.net',
  });
  await run('steer', { run: 2, change: { action: 'refine' } });
  const whileAside = await run('cluster', { k: 3 });
  expect(JSON.stringify(await call('runs.get'))).toContain('tulips');
  await run('layout', { run: whileAside.run });
  const model = await run('train', { model: 'logistic' });

  const filter = { ...junk, withSetAside: true };
  expect(await call('documents.losses', { filter })).toMatchObject({ documents: 6, runs: 2, models: 1 });
  await run('remove', { filter });
  expect(traceIn(file)).toBeUndefined();
  expect(readdirSync(folder).filter((name) => name.includes('rewrite'))).toEqual([]);
  expect((await call('runs.list')).map(({ id }) => id)).toEqual([whileAside.run, 1]);
  expect(await call('runs.get', { analysis })).toMatchObject({ id: ofAnalysis.run });
  expect(await call('models.list')).toMatchObject([{ id: model.id }]);
  expect(await call('setAside.rules')).toMatchObject([{ reason: 'From [removed]', documents: 2 }]);

  expect(await run('repeat', { record: path('before.json'), useProject: true })).toMatchObject({
    same: true,
  });
  await run('export', { what: 'report', out: path('after.html') });
  await run('steer', { change: { action: 'split', cluster: 1 } });
  expect(await run('predict')).toMatchObject({ predictions: 61 });
});

test('an edit that is saved while the file is rewritten is kept', async () => {
  const { call, file } = await clusteredOffice();
  const project = new Project(file);
  // The copy is made before the first await.
  const rewriting = rewriteFile(project);
  await call('edit.label', { documents: [1], label: 'late' });
  await rewriting;
  expect(project.value('PRAGMA integrity_check')).toBe('ok');
  expect(project.value('PRAGMA journal_mode')).toBe('wal');
  project.close();
  expect([...(await call('documents.find', { filter: { label: 'late' } }))]).toEqual([1]);
});

test('a topic that outlives a removal forgets the spellings that only the removed documents had', async () => {
  const { add, call, run, file } = workbench();
  const junkMail = Array.from({ length: 40 }, (_, at) =>
    mboxEntry({ From: 'una@example.net', Subject: `zanzibar ${at}` }, `offer${at} ${'tulips '.repeat(9)}`),
  );
  await add('office.mbox', officeMail(60).replace(/cider|apple|pear/g, 'tulip') + junkMail.join(''));
  await call('edit.setAside', { filter: junk, reason: 'Junk' });
  await run('cluster', { k: 2, tree: 'topics' });
  const topics = async () => (await call('topics.list')).filter(({ parent }) => parent !== null);
  const before = await topics();
  expect(JSON.stringify(before)).toContain('tulips');
  await run('remove', { filter: { ...junk, withSetAside: true } });
  expect(await topics()).toHaveLength(before.length);
  expect(traceIn(file)).toBeUndefined();
});
