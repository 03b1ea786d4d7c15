import { mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeImport } from '../../../app/cli/commands/import.ts';
import { officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

async function labelled(rows = 'a,apple,\nb,pear,\nc,plum,\n') {
  const bench = workbench();
  const result = await bench.add('documents.csv', `id,text,label\n${rows}`);
  const give = (...tables: string[]) =>
    bench.run('import', {
      labels: tables.map((table, at) => bench.write(`labels${at}.csv`, `id,label\n${table}`)),
    });
  const labels = async () =>
    (await bench.call('documents.rows', { ids: [1, 2, 3] })).map(({ label }) => label);
  return { ...bench, result, give, labels };
}

const brief = ({ labelConflicts }) =>
  labelConflicts.map(({ key, position, label, other, outcome }) => [key, position, label, other, outcome]);

test("the analyst's label stands, as does its removal, and each is reported", async () => {
  const { call, give, labels, warnings } = await labelled('a,apple,\nb,pear,ripe\nc,plum,\n');
  await call('edit.label', { documents: [1, 3], label: 'mine' });
  await call('edit.label', { documents: [2], label: null });
  const result = await give('a,theirs\nb,ripe\nc,mine\n');
  expect(await labels()).toEqual(['mine', null, 'mine']);
  expect(brief(result)).toEqual([
    ['a', 'line 2', 'theirs', 'mine', 'analyst'],
    ['b', 'line 3', 'ripe', null, 'analyst'],
  ]);
  expect(warnings).toEqual([expect.stringContaining('2 label conflicts')]);
  expect(describeImport(result)).toMatch(
    /id a: “theirs” was not used, and your own “mine”.*\n.*id b: .*taken/,
  );
});

test('labels that disagree, in one table or in two, are all reported and replace nothing', async () => {
  const { give, labels } = await labelled('a,apple,\nb,pear,\nc,plum,old\n');
  const result = await give('a,low\na,low\na,high\nb,low\nc,low\n', 'b,high\nc,high\n');
  expect(await labels()).toEqual(['low', 'low', 'old']);
  expect(brief(result)).toEqual([
    ['a', 'line 4', 'high', 'low', 'earlier'],
    ['b', 'line 2', 'high', 'low', 'earlier'],
    ['c', 'line 6', 'low', 'old', 'earlier'],
    ['c', 'line 3', 'high', 'old', 'earlier'],
  ]);
});

test('a later table corrects an imported label, which stays on record, while a mended dispute goes', async () => {
  const { call, give, labels } = await labelled('a,apple,old\nb,pear,\nc,plum,\n');
  expect(brief(await give('a,new\nb,low\nb,high\n'))).toHaveLength(2);
  expect(brief(await give('a,new\nb,low\n'))).toEqual([]);
  expect(await labels()).toEqual(['new', 'low', null]);
  expect(await call('ledger.labelConflicts')).toMatchObject([
    { key: 'a', label: 'new', other: 'old', outcome: 'replaced', current: 'new' },
  ]);
});

test("a duplicate's label fills a gap, and is reported where it differs", async () => {
  const { add, call, labels, result } = await labelled('a,apple,x\na,apple,y\nb,pear,\nb,pear,y\nc,plum,x\n');
  expect(brief(result)).toEqual([['a', 'line 3', 'y', 'x', 'earlier']]);
  await call('edit.label', { documents: [3], label: 'mine' });
  expect(brief(await add('again.csv', 'id,text,label\nb,pear,z\nc,plum,x\n'))).toEqual([
    ['b', 'line 2', 'z', 'y', 'earlier'],
    ['c', 'line 3', 'x', 'mine', 'analyst'],
  ]);
  expect(await labels()).toEqual(['x', 'y', 'mine']);
});

test('copies of mail in two folders are in the ledger, the filter and the export until they are removed', async () => {
  const { run, call, path, write, keys } = workbench();
  for (const [folder, count] of Object.entries({ deals: 3, legal: 2 })) {
    mkdirSync(path(`mail/${folder}`), { recursive: true });
    write(`mail/${folder}/all.mbox`, officeMail(count));
  }
  await run('import', { inputs: [path('mail')], labelFrom: 'folder' });
  expect(await call('ledger.summary')).toMatchObject({
    documentsWithLabelConflicts: 2,
    inputs: [{ labelConflicts: 2 }],
  });
  expect(await keys({ labelConflict: true })).toHaveLength(2);
  await run('remove', { filter: { documents: [1] } });
  await run('export', { what: 'label-conflicts', out: path('conflicts.json') });
  expect(JSON.parse(readFileSync(path('conflicts.json'), 'utf8'))).toMatchObject([
    { source: path('mail/legal/all.mbox'), label: 'legal', other: 'deals', current: 'deals' },
  ]);
});

test('a copy with a shifted Date does not lose its label in silence', async () => {
  const { run, path, write } = workbench();
  for (const [folder, hour] of Object.entries({ deals: '12', legal: '15' })) {
    mkdirSync(path(`mail/${folder}`), { recursive: true });
    write(
      `mail/${folder}/all.mbox`,
      officeMail(1).replace('12:00:00', `${hour}:17:23`).replace('<0@', `<${folder}@`),
    );
  }
  expect(await run('import', { inputs: [path('mail')], labelFrom: 'folder' })).toMatchObject({
    kept: 1,
    labelConflicts: [
      { source: path('mail/legal/all.mbox'), label: 'legal', other: 'deals', current: 'deals' },
    ],
  });
});
