// Skein made format-1.skein from the invented office of test/office.ts, with a reply, two notes, a link and a series.
// It stands for every project of that format, so it is never made again.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { officeMail } from '../../office.ts';
import { scratchFolder, workbench } from '../../workbench.ts';

const open = () => workbench(join(import.meta.dirname, '../../formats/format-1.skein'));

test('its documents, ledger, threads and search are whole', async () => {
  const { call, keys } = open();
  expect(await call('ledger.summary')).toMatchObject({
    ...{ found: 66, kept: 64, duplicates: 1, excluded: 0, failed: 1 },
    ...{ links: 1, outsideLinks: 1, unfinished: false },
  });
  expect(await call('ledger.skipped')).toHaveLength(1);
  expect(await call('models.targets')).toMatchObject({ series: 1 });
  expect(await keys({ query: '"follows the apple"' })).toEqual(['n2']);

  const [reply] = await call('documents.find', { filter: { query: 'zurich' } });
  expect(await call('documents.get', { id: reply })).toMatchObject({
    title: 'Re: frost',
    date: Date.UTC(2001, 2, 3, 8),
    text: expect.stringContaining('pear blossom in Zürich.\n\n-- \nIngrid'),
    removed: [{ kind: 'signature' }],
  });
});

test("its run, its map and the analyst's work are whole", async () => {
  const { call, keys, person } = open();
  expect((await call('runs.get')).clusters).toMatchObject([
    { size: 23, name: 'Orchard', note: 'Ask about the frost.' },
    { size: 20 },
    { size: 20 },
  ]);
  expect((await call('map.scene', { run: 1 })).documents.ids).toHaveLength(63);
  expect(await keys({ label: 'harbour' })).toHaveLength(12);
  expect((await person('ingrid@example.net')).name).toBe('Ingrid Halvorsen');
  expect(await call('review.validation')).toMatchObject({ size: 5, reviewed: 0 });

  expect((await person('beatrix')).name).toBe('The manager');
  while (await call('history.undo'));
  expect((await person('beatrix')).name).toBe('Beatrix Fontaine');
  expect(await keys({ label: 'harbour' })).toEqual([]);
});

test('its work can go on: importing, predicting with its model, steering and suggesting', async () => {
  const { add, run, call, keys } = open();
  await call('review.finishSample');
  expect(await keys({ prediction: 'theatre' })).toHaveLength(20);
  expect(await add('more.mbox', officeMail(63))).toMatchObject({ kept: 3, duplicates: 60 });
  await run('predict', { backend: 'wasm' });
  expect(await keys({ prediction: 'theatre' })).toHaveLength(21);

  await run('steer', { change: { action: 'refine' } });
  const [orchard] = (await call('runs.get')).clusters;
  expect(orchard).toMatchObject({ name: 'Orchard', size: 24 });
  expect(orchard.keywords.map(({ word }) => word)).not.toContain('ladder');

  const { rankings } = await run('suggest', { draft: { text: 'Cider follows the apple harvest.' } });
  expect(rankings[0].leading[0].id).toBe('n2');
});

test('what is removed does not stay behind in the backup that the upgrade made', async () => {
  const { run, folder, path } = open();
  const holders = () => readdirSync(folder).filter((name) => readFileSync(path(name)).includes('Zürich'));
  expect(holders()).toContain('test.skein.format-1.backup');
  await expect(run('remove', { filter: { query: 'nowhere' } })).rejects.toThrow(/No document matches/);
  expect(holders()).toContain('test.skein.format-1.backup');
  await run('remove', { filter: { query: 'zurich' } });
  expect(holders()).toEqual([]);
});

test('its people are placed anew, and an import against its labels is reported', async () => {
  const { add, call, keys, run } = open();
  expect(await call('map.state', { run: 1 })).toBe('stale');
  await run('layout', { run: 1 });
  expect((await call('map.people', { run: 1, limit: 1 })).people).toMatchObject([
    { name: 'The manager', bridged: 3 },
  ]);
  const [key] = await keys({ label: 'harbour' });
  expect((await add('labels.csv', `id,label\n${key},other\n`)).labelConflicts).toMatchObject([
    { key, outcome: 'analyst', current: 'harbour' },
  ]);
});

test('what it told by wording is told by fields, and its advice names no flag', async () => {
  const path = scratchFolder().path('old.skein');
  copyFileSync(join(import.meta.dirname, '../../formats/format-1.skein'), path);
  const old = new Database(path);
  old.exec(`
    UPDATE runs SET record = json_set(record, '$.description', 'Factors from another solver');
    UPDATE sources SET skipped = 'A table needs id; use --id-column and --step-column.' WHERE skipped NOT NULL;
    INSERT INTO notices VALUES (1, 'If it is one of "prose", name it with --text-column.');
    UPDATE ledger SET reason = 'Removed from the project by the analyst.' WHERE outcome = 'failed';`);
  old.close();

  const { call, file } = workbench(path);
  expect((await call('runs.get')).outsideFactors).toBe(true);
  expect(await call('ledger.skipped')).toMatchObject([
    { reason: 'A table needs id; use the id column and the step column.' },
  ]);
  expect((await call('ledger.summary')).notices).toContainEqual(
    expect.objectContaining({ message: 'If it is one of "prose", choose it as the text column.' }),
  );
  const upgraded = new Database(file, { readonly: true });
  expect(upgraded.prepare('SELECT cause FROM ledger WHERE cause NOT NULL').pluck().all()).toEqual([
    'removed',
  ]);
  upgraded.close();
  expect((await open().call('runs.get')).outsideFactors).toBeUndefined();
});
