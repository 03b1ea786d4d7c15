import { mkdirSync, renameSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

// The wrong ids repeat, and are also other rows' right ones.
const SHELF = 'id,ref,text,class,cites\n2,1,clay,a,3\n3,2,wool,b,\n3,3,flax,a,\n1,4,reed,b,\n';

async function label({ call }, query: string, name: string) {
  await call('edit.label', { documents: await call('documents.find', { filter: { query } }), label: name });
}

function letter(id: string, text: string) {
  return `From - Mon Jan  1 00:00:00 2001\nFrom: ada@example.org\nTo: li@example.org\nMessage-ID: <${id}@example.org>\nSubject: On ${id}\nDate: Mon, 1 Jan 2001 10:00:00 +0000\n\n${text}\n\n`;
}

/** Makes the project as a reader that garbled everything would have. */
function garble(file: string) {
  const database = new Database(file);
  database.exec(`UPDATE documents SET key = printf('%024d', id); UPDATE bodies SET text = 'garbled ' || document;
    UPDATE fingerprints SET digest = randomblob(16)`);
  database.close();
}

test('another id column corrects the rows in place, and is remembered', async () => {
  const bench = workbench();
  const { run, write, keys, call } = bench;
  const inputs = [write('shelf.csv', SHELF)];
  await run('import', { inputs });
  await label(bench, 'reed', 'mine');
  expect(await run('import', { inputs, idColumn: 'ref' })).toMatchObject({ kept: 1, corrected: 3 });
  expect(await run('import', { inputs })).toMatchObject({ kept: 0, corrected: 0 });
  expect(await keys({ label: 'mine' })).toEqual(['4']);
  expect(await keys({ query: 'flax' })).toEqual(['3']);
  expect(await call('ledger.summary')).toMatchObject({ found: 4, kept: 4, links: 1, outsideLinks: 0 });

  await run('reread', { source: inputs[0], labelColumn: 'none', citesColumn: 'none' });
  expect(await keys({ label: 'mine' })).toEqual(['4']);
  expect(await call('project.overview')).toMatchObject({ documents: 4, labelled: 1 });
  expect(await call('ledger.summary')).toMatchObject({ found: 4, links: 0 });
});

test('a removed row stays out under another id, and keeps no other row out', async () => {
  const { run, write, keys } = workbench();
  const inputs = [write('shelf.csv', SHELF)];
  await run('import', { inputs });
  await run('remove', { filter: { query: 'clay' } });
  expect(await run('import', { inputs, idColumn: 'ref' })).toMatchObject({ excluded: 1 });
  expect((await keys({})).sort()).toEqual(['2', '3', '4']);
  expect(await run('import', { inputs })).toMatchObject({ excluded: 1, duplicates: 3 });
  expect((await keys({})).sort()).toEqual(['2', '3', '4']);
});

test('rows that come to share an id become one document, with the label', async () => {
  const bench = workbench();
  const source = bench.write('shelf.csv', SHELF);
  await bench.run('import', { inputs: [source], idColumn: 'ref' });
  await label(bench, 'flax', 'mine');
  await bench.run('reread', { source, idColumn: 'id' });
  expect(await bench.keys({ label: 'mine' })).toEqual(['3']);
  expect(await bench.call('ledger.summary')).toMatchObject({ found: 4, kept: 3, duplicates: 1 });
});

test('a run goes on without the documents that a correction merges or drops', async () => {
  const { run, call, write, keys, path } = workbench();
  const topics = ['clay kiln glaze', 'wool loom yarn', 'reed oboe tune'];
  const rows = Array.from(
    { length: 30 },
    (_, at) => `${at},${at === 3 ? 0 : at},${topics[at % 3]},${at % 3}\n`,
  );
  const source = write('shelf.csv', `id,ref,text,label\n${rows.join('')}`);
  await run('import', { inputs: [source] });
  await run('cluster', { k: 3 });
  await run('layout', { run: 1 });
  const sizes = async () =>
    (await call('runs.get', {}))?.clusters.map(({ size }) => size).sort((a, b) => a - b);

  await run('reread', { source, idColumn: 'ref' });
  expect(await sizes()).toEqual([9, 10, 10]);
  await run('export', { what: 'record', out: path('run.json') });
  expect(await run('repeat', { record: path('run.json'), useProject: true })).toMatchObject({ same: true });

  write('shelf.csv', `id,ref,text,label\n${rows.filter((row) => !row.includes('wool')).join('')}`);
  await run('reread', { source });
  expect(await sizes()).toEqual([0, 9, 10]);
  expect(await call('runs.get', {})).toMatchObject({ id: 1, newer: 0 });
  await run('layout', { run: 1 });
  const { documents } = await call('map.scene', { run: 1 });
  expect(documents.ids).toHaveLength((await keys({})).length);
  expect([...documents.x, ...documents.y].every(Number.isFinite)).toBe(true);
  await run('export', { what: 'report', out: path('report.html') });
  expect(await run('steer', { change: { action: 'refine' } })).toMatchObject({ run: 2 });
});

test('each table has its own columns, and links can be turned round or taken out', async () => {
  const { run, write, keys, call } = workbench();
  const [a, b] = [write('a.csv', 'x,y\n1,clay\n'), write('b.csv', 'x,y\nwool,2\n')];
  const links = write('l.csv', 'source,target\n1,2\n');
  const tables = [
    { path: a, idColumn: 'x', textColumn: 'y' },
    { path: b, idColumn: 'y', textColumn: 'x' },
  ];
  await run('import', { inputs: [a, b], links: [links], tables });
  expect(await keys({ query: 'wool' })).toEqual(['2']);
  await run('reread', { source: links, sourceColumn: 'target', targetColumn: 'source' });
  expect(await call('ledger.summary')).toMatchObject({ links: 1 });
  await run('takeOut', { source: links });
  expect(await call('ledger.summary')).toMatchObject({ links: 0, kept: 2 });
});

test('mail that now reads differently is corrected, and what was removed stays out', async () => {
  const bench = workbench();
  const { add, run, call, keys, file, write } = bench;
  const box = letter('a', 'clay') + letter('b', 'wool') + letter('c', 'secret');
  await add('box.mbox', box);
  await add('copy.mbox', letter('a', 'clay'));
  await label(bench, 'clay', 'mine');
  await run('remove', { filter: { query: 'secret' } });
  const before = await keys({});
  garble(file);
  const inputs = [write('new.mbox', letter('b', 'wool') + letter('c', 'secret')), bench.path('copy.mbox')];
  inputs.push(write('box.mbox', box + letter('d', 'reed')));
  expect(await run('import', { inputs })).toMatchObject({ corrected: 2, kept: 1, excluded: 2 });
  expect((await keys({})).slice(0, 2)).toEqual(before);
  expect(await keys({ label: 'mine', query: 'clay' })).toHaveLength(1);
  expect(await call('ledger.summary')).toMatchObject({ found: 7, kept: 3, duplicates: 2, excluded: 2 });
  await run('import', { labels: [write('l.csv', `id,label\n${'2'.padStart(24, '0')},old\n`)] });
  expect(await keys({ label: 'old', query: 'wool' })).toHaveLength(1);
});

test('an edited table leaves the old text under the old hash, until it is read again', async () => {
  const bench = workbench();
  const { add, run, call, keys, path } = bench;
  await add('a.csv', 'id,text\n1,clay\n2,wool\n3,flax\n');
  await label(bench, 'wool', 'mine');
  const [{ sha256 }] = await call('ledger.sources');
  await add('a.csv', 'id,text\n0,reed\n1,clay\n2,silk\n');
  expect(await call('ledger.sources')).toMatchObject([
    { path: path('a.csv'), found: 3, kept: 2 },
    { sha256, kept: 2 },
  ]);
  expect(await call('ledger.records', { outcome: 'duplicate' })).toMatchObject([
    { position: 'line 4', key: '2' },
  ]);

  await run('reread', { source: path('a.csv') });
  expect(await keys({ label: 'mine', query: 'silk' })).toEqual(['2']);
  expect(await call('ledger.sources')).toMatchObject([{ found: 3, kept: 3 }]);
  expect(await keys({ query: 'flax' })).toEqual([]);
});

test('a moved folder is found once, and read with its columns', async () => {
  const { run, call, path, write } = workbench();
  mkdirSync(path('old'));
  write('old/box.mbox', letter('a', 'clay'));
  write('old/shelf.csv', SHELF);
  write('old/photo.jpg', '\0\0\0');
  await run('import', { inputs: [path('old')], idColumn: 'ref' });
  renameSync(path('old'), path('new'));
  expect(await run('import', { inputs: [path('new')] })).toMatchObject({ kept: 0, corrected: 0 });
  expect(await call('ledger.summary')).toMatchObject({
    found: 5,
    inputs: [{ input: path('new'), files: 3 }],
  });
});

test('a source is taken out with what only it holds, and can come back', async () => {
  const bench = await clusteredOffice();
  const { add, run, call, path, keys } = bench;
  const more = officeMail(60) + letter('a', 'porcelain');
  await add('more.mbox', more);
  await label(bench, 'porcelain', 'mine');
  await run('cluster', { k: 3 });
  expect(await run('takeOut', { source: path('more.mbox') })).toEqual({
    documents: 1,
    findings: 0,
    labels: 1,
    tags: 0,
    notes: 0,
    runs: 1,
    models: 0,
  });
  expect(await call('runs.list')).toMatchObject([{ id: 1 }]);
  expect(await call('project.overview')).toMatchObject({ documents: 60, run: 1 });
  expect(await add('more.mbox', more)).toMatchObject({ kept: 1, excluded: 0 });

  expect(await run('takeOut', { source: path('office.mbox') })).toMatchObject({ documents: 0, runs: 0 });
  expect(await call('ledger.summary')).toMatchObject({ found: 61, kept: 61 });
  expect(await keys({ query: 'porcelain' })).toHaveLength(1);
  await run('takeOut', { source: path('more.mbox') });
  expect(await call('project.overview')).toMatchObject({ documents: 0, run: null });
});

test('tables of labels and series take with them just what they gave', async () => {
  const { add, run, call, keys, path } = workbench();
  await add('d.csv', 'id,text,label\n1,clay,first\n');
  await add('l.csv', 'id,label\n1,second\n');
  await add('s.csv', 'id,step,value\n1,1,5\n9,1,5\n');
  await add('t.csv', 'id,step,value\n1,2,6\n');
  for (const name of ['l.csv', 's.csv']) await run('takeOut', { source: path(name) });
  expect(await keys({})).toEqual(['1']);
  expect(await call('documents.get', { id: 1 })).toMatchObject({
    label: 'first',
    series: { steps: [2], values: [6] },
  });
});

test('a text file in the body is found and read apart from the sender’s words', async () => {
  const { add, call, keys } = workbench();
  const file =
    'Content-Type: text/plain; charset=iso-8859-1; name=kiln.log\nContent-Transfer-Encoding: quoted-printable';
  await add(
    'a.eml',
    `From: ada@example.org\nSubject: Log\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nSee below.\n--b\n${file}\n\nGr=E8s cracked\n--b--\n`,
  );
  expect(await keys({ query: '"grès cracked"' })).toHaveLength(1);
  expect(await keys({ query: 'own:cracked OR attachment:cracked' })).toEqual([]);
  const { text, attachmentMatches } = await call('documents.get', { id: 1, query: 'cracked' });
  expect(text.trim()).toBe('See below.');
  expect(attachmentMatches).toMatchObject([{ name: 'kiln.log', snippetMatches: [{ start: 5, end: 12 }] }]);
});

test('the ledger says that a file which now fails has left its earlier documents', async () => {
  const { add, run, call, write, path } = workbench();
  write('a.csv', Buffer.from('id,text\n1,grès\n', 'latin1'));
  await run('import', { inputs: [path('a.csv')], encoding: 'windows-1252' });
  await add('b.csv', 'id,text\n2,wool\n');
  await run('import', { inputs: [path('a.csv'), path('b.csv')], encoding: 'utf-8' });
  expect((await call('ledger.summary')).notices).toMatchObject([
    { source: path('a.csv'), message: expect.stringContaining('stay as they were') },
  ]);
});
