import { appendFileSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { addressOf, MANAGER, officeMail } from '../../../office.ts';
import { clusteredOffice, workbench } from '../../../workbench.ts';

async function exported({ run, path }, what: string, name: string, options = {}) {
  await run('export', { what, out: path(name), ...options });
  return readFileSync(path(name), 'utf8');
}

test('tables have the columns of the contract', async () => {
  const office = await clusteredOffice();
  const documents = parse(await exported(office, 'documents', 'd.csv'), { columns: true, bom: true });
  const first = await office.call('documents.get', { id: 1 });
  expect(documents).toHaveLength(60);
  expect(documents[0]).toMatchObject({
    id: first.key,
    source: office.path('office.mbox'),
    date: '2001-01-01T12:00:00.000Z',
    from: first.participants[0].address,
    title: first.title,
    text: first.text,
    label: '',
    cluster: String(first.cluster),
  });
  const people = JSON.parse(await exported(office, 'people', 'p.json'));
  expect(people.find(({ name }) => name === MANAGER)).toMatchObject({
    address: addressOf(MANAGER),
    messages: 6,
    memberships: 3,
  });
});

test('tables for spreadsheets have a byte-order mark and are read back, and files for programs have none', async () => {
  const office = await clusteredOffice();
  await office.add('more.csv', 'id,title,text\nż1,Łódź,cargo für Zürich\n');
  const isMarked = async (what, name) => (await exported(office, what, name)).startsWith('\uFEFF');
  for (const name of ['d.csv', 'd.tsv']) {
    expect(await isMarked('documents', name)).toBe(true);
    const again = workbench();
    await again.run('import', { inputs: [office.path(name)] });
    expect(await again.keys({ query: 'Zürich' })).toEqual(['ż1']);
  }
  for (const [what, name] of [
    ['documents', 'd.json'],
    ['documents', 'd.jsonl'],
    ['text-matrix', 'x.txt'],
    ['link-matrix', 's.mtx'],
  ])
    expect(await isMarked(what, name), name).toBe(false);
});

test('a workbook has a sheet for each table', async () => {
  const office = await clusteredOffice();
  await exported(office, 'tables', 'all.xlsx');
  const { worksheets } = await new ExcelJS.Workbook().xlsx.readFile(office.path('all.xlsx'));
  expect(worksheets.map(({ name, rowCount }) => `${name} ${rowCount - 1}`)).toEqual([
    'clusters 3',
    'documents 60',
    'people 10',
    'ledger 60',
    'sources 1',
    'correspondents 13',
  ]);
});

test('a selection of mail, exported and imported, is the same mail', async () => {
  const office = await clusteredOffice();
  const filter = { people: [(await office.person(MANAGER)).id] };
  const copy = workbench();
  expect(await copy.add('copy.mbox', await exported(office, 'mail', 'some.mbox', { filter }))).toMatchObject({
    found: 6,
    kept: 6,
  });
  const content = (json: string) =>
    JSON.parse(json).map(({ id, date, from, to, title, text }) => ({ id, date, from, to, title, text }));
  expect(content(await exported(copy, 'documents', 'd.json'))).toEqual(
    content(await exported(office, 'documents', 'd.json', { filter })),
  );
});

test('the graph joins each message to its people', async () => {
  const graph = await exported(await clusteredOffice(), 'graph', 'g.gexf');
  expect([/<node /g, /<viz:position/g, /<edge /g].map((pattern) => graph.match(pattern)!.length)).toEqual([
    70, 70, 126,
  ]);
});

test('an export that fails or is cancelled leaves what was there', async () => {
  const { run, write, folder, file, path } = await clusteredOffice();
  const out = write('d.csv', 'earlier');
  const before = readdirSync(folder);
  const controller = new AbortController();
  const observer = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(run('export', { what: 'documents', out }, observer)).rejects.toMatchObject({
    code: 'cancelled',
  });
  await expect(
    run('export', { what: 'mail', out: path('m.mbox'), filter: { query: 'nothing' } }),
  ).rejects.toThrow(/no mail/);
  await expect(run('export', { what: 'mail', out: path('office.mbox') })).rejects.toThrow(
    /one of its sources/,
  );
  await expect(run('export', { what: 'documents', out: file })).rejects.toThrow(/ends in/);
  await expect(run('export', { what: 'documents', out, pseudonyms: true })).rejects.toThrow(/Only a report/);
  expect([readdirSync(folder), readFileSync(out, 'utf8')]).toEqual([before, 'earlier']);
});

test('X and S are Du 2018’s, and factors come back as a run', async () => {
  const office = await clusteredOffice();
  const triples = async (what: string) =>
    (await exported(office, what, 'm.txt'))
      .trim()
      .split('\n')
      .map((line) => line.split(' ').map(Number));
  const lengths = Object.values(Object.groupBy(await triples('text-matrix'), ([, document]) => document)).map(
    (column) => Math.hypot(...column!.map(([, , value]) => value)),
  );
  expect(lengths).toEqual(new Array(60).fill(expect.closeTo(1, 5)));

  // The square roots of the messages' sizes are an eigenvector of S, with eigenvalue 1.
  const root = (message: number) => Math.sqrt(message % 10 === 0 ? 3 : 2);
  const S = await triples('link-matrix');
  for (const row of [0, 1, 59]) {
    expect(
      S.filter(([at]) => at === row).reduce((sum, [, column, value]) => sum + value * root(column), 0),
    ).toBeCloseTo(root(row), 5);
  }
  expect((await exported(office, 'link-matrix', 's.mtx')).split('\n')[1]).toBe(`60 60 ${S.length}`);

  const H = [0, 1].map((topic) =>
    Array.from({ length: 60 }, (_, message) => Number((message % 3 === 1) === (topic === 0))).join(' '),
  );
  const { clusters } = await office.run('importFactors', { h: office.write('H', H.join('\n')) });
  expect(clusters.map(({ size }) => size)).toEqual([40, 20]);
  expect(clusters[1].keywords.slice(0, 12)).toContain('cargo');
  await exported(office, 'record', 'r.json');
  await expect(office.run('repeat', { record: office.path('r.json') })).rejects.toThrow(/another solver/);
  await expect(office.run('importFactors', { h: office.write('H', '1 2\n3 4') })).rejects.toThrow(
    /2 × 2, but the project has 60 documents/,
  );
});

test('a steered run is repeated from its report, and a changed input is named', async () => {
  const office = await clusteredOffice();
  const { run, call, person, path } = office;
  await call('edit.mergePeople', { people: [(await person('Okonkwo')).id, (await person('Whitlock')).id] });
  await run('steer', { change: { action: 'remove-word', word: 'cargo' } });
  await run('steer', { change: { action: 'split', cluster: 1 } });
  await exported(office, 'report', 'r.html');
  await exported(office, 'record', 'r.json');
  expect(await run('repeat', { record: path('r.html') })).toEqual({ same: true, differences: [] });

  const history = await call('history.get');
  expect(await run('repeat', { record: path('r.json'), useProject: true })).toEqual({
    same: true,
    differences: [],
  });
  expect([await call('history.get'), (await call('runs.list')).length]).toEqual([history, 3]);

  appendFileSync(path('office.mbox'), officeMail(3, { first: 60 }));
  const { same, differences } = await run('repeat', { record: path('r.json') });
  expect([same, differences.at(-1)]).toEqual([false, `${path('office.mbox')} has changed.`]);
});

test('the record of a run refuses a filter, and a filtered workbook has no ledger', async () => {
  const office = await clusteredOffice();
  const filter = { query: 'cargo' };
  await expect(office.run('export', { what: 'record', out: office.path('r.json'), filter })).rejects.toThrow(
    /no filter/,
  );
  await office.run('export', { what: 'tables', out: office.path('t.json'), filter });
  expect(Object.keys(JSON.parse(readFileSync(office.path('t.json'), 'utf8')))).toEqual([
    'clusters',
    'documents',
    'people',
    'correspondents',
  ]);
});

test('exported mail and patents come back with their people and classes', async () => {
  const [office, patents] = [await clusteredOffice(), workbench()];
  await patents.add('p.csv', 'id,title,abstract,cpc\nP1,Probe,sound,A61B8/00\n');
  const [mailAgain, patentsAgain] = [workbench(), workbench()];
  await mailAgain.add('d.csv', await exported(office, 'documents', 'd.csv'));
  await patentsAgain.add('d.csv', await exported(patents, 'documents', 'd.csv'));
  const { kind, documents, people } = await office.call('project.overview');
  expect(await mailAgain.call('project.overview')).toMatchObject({ kind, documents, people });
  expect(await patentsAgain.keys({ class: 'A61B' })).toEqual(['P1']);
});

test('a source is not overwritten through a linked folder, nor after it was moved', async () => {
  const { add, run, path, folder } = workbench();
  const table = 'id,text\n1,clay\n';
  await add('a.csv', table);
  const exportTo = (name: string) => run('export', { what: 'documents', out: path(name) });
  symlinkSync(folder, path('linked'), 'junction');
  await expect(exportTo('linked/a.csv')).rejects.toThrow(/one of its sources/);
  renameSync(path('a.csv'), path('moved.csv'));
  await expect(exportTo('moved.csv')).rejects.toThrow(/one of its sources/);
  expect(readFileSync(path('moved.csv'), 'utf8')).toBe(table);
});
