import { copyFileSync, readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { readFilter } from '../../../app/cli/selecting.ts';
import { describeCoverage } from '../../../app/wording/patent-facts.ts';
import { scratchFolder, workbench } from '../../workbench.ts';

const PATENTS = `publication number,title,abstract,Priority date,Filing date,date,Legal status,Family size,Cited by,Team,Description
US8000001B2,A kiln,Hot.,1965-12-31,1966-03-01,1968-01-01,EXPIRED,3,"1,204",Clay; Fire,The kiln has a lid.
EP2000002A1,B glaze,Wet.,2010-01-01,2010-06-30,2011-07-01,Active,1,0,Clay,
EP2000003B1,C wheel,Round.,2015-12-31,2016-01-01,2017-07-01,active,12,7,Wood,
WO2016000004A1,D pot,Deep.,,,2016-01-07,,,,,
`;
const [KILN, GLAZE, WHEEL, POT] = ['US8000001B2', 'EP2000002A1', 'EP2000003B1', 'WO2016000004A1'];

async function patents() {
  const bench = workbench();
  await bench.add('patents.csv', PATENTS);
  return bench;
}

test('queries and flags choose by facts, with both ends of a range included', async () => {
  const { keys, service } = await patents();
  const found = {
    'priority:2010..2015': [GLAZE, WHEEL],
    'priority:<2010': [KILN],
    'priority:>2010': [WHEEL],
    'filed:2010-06': [GLAZE],
    'filed:..2010-06-29': [KILN],
    'published:2016-2017': [WHEEL, POT],
    'NOT priority:1900..': [POT],
    'jurisdiction:(ep OR wo) -kind:b1': [GLAZE, POT],
    'status:Active family-size:2+': [WHEEL],
    'cited-by:0': [GLAZE],
    'cited-by:>7': [KILN],
    'column:team=clay': [KILN, GLAZE],
    'column:"Team=Fire" OR column:Team="Wood"': [KILN, WHEEL],
  };
  for (const [query, expected] of Object.entries(found))
    expect(await keys({ query }), query).toEqual(expected);
  const flags = { jurisdiction: ['us,ep'], citedBy: '1..', where: ['Team=Clay'] };
  expect(await keys(await readFilter(service, flags))).toEqual([KILN]);
});

test('what cannot be answered is refused', async () => {
  const { keys } = await patents();
  const refusals = {
    'cites:>1': /sources gives a count of citations made/,
    'jurisdiction:JP': /no jurisdiction “JP”; it has “EP”/,
    'priority:2015..2010': /not a range/,
    'filed:2010-02-30': /not a range/,
    'column:Owner=Ada': /no column “Owner”/,
    'column:Team=Iron': /“Team” has no value “Iron”/,
  };
  for (const [query, message] of Object.entries(refusals))
    await expect(keys({ query })).rejects.toThrow(message);
});

test('orders put the unknown last, and a facet counts what its value then finds', async () => {
  const { keys, call } = await patents();
  expect(await keys({}, 'most-cited')).toEqual([KILN, WHEEL, GLAZE, POT]);
  expect(await keys({}, 'latest-priority')).toEqual([WHEEL, GLAZE, KILN, POT]);
  expect(await keys({}, 'earliest-filing')).toEqual([KILN, GLAZE, WHEEL, POT]);
  const values = {};
  for (const facet of ['priority', 'status', 'citedBy']) {
    const counts = await call('documents.counts', { filter: {}, facet });
    values[facet] = counts.map(({ value }) => value);
    for (const { value, count } of counts)
      expect(await keys(await call('documents.condition', { on: facet, text: value }))).toHaveLength(count);
  }
  expect(values).toEqual({
    priority: ['1965', '2010', '2015'],
    status: ['active', 'expired'],
    citedBy: ['0', '100..', '5..9'],
  });
  expect(await call('documents.columnCounts', { filter: { jurisdiction: 'EP' }, column: 'Team' })).toEqual([
    { value: 'Clay', count: 1 },
    { value: 'Wood', count: 1 },
  ]);
  expect(describeCoverage(await call('documents.coverage', { filter: {} }))).toMatch(
    /give no count of citations made\. Among 4 publications, the sources lack the priority date of 1,/,
  );
});

test('a family is ranked by its most cited publication, which then stands for the others', async () => {
  const { add, call } = workbench();
  await add(
    'p.csv',
    'publication number,title,date,family,cited by\nEP1000001A1,Kiln,2001,7,1\nUS8000001B2,Kiln,2005,7,30\nEP1000002A1,Pot,2002,8,5\n',
  );
  const asked = { filter: { unit: 'family' }, order: 'most-cited' };
  expect([...(await call('documents.find', asked))]).toEqual([2, 3]);
  expect(await call('documents.folded', asked)).toEqual([[2, [1]]]);
  expect((await call('documents.get', { id: 1 })).patent).toMatchObject({
    familySize: 2,
    countedHere: ['familySize'],
  });
});

test('links give the counts that no source does, and the export has them', async () => {
  const { run, write, path, call } = await patents();
  await run('import', { links: [write('links.csv', `source,target\n${WHEEL},${POT}\n${POT},${KILN}\n`)] });
  const { out } = await run('export', { what: 'documents', out: path('out.json') });
  expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject([
    {
      priority_date: '1965-12-31',
      jurisdiction: 'US',
      status: 'expired',
      cited_by: 1204,
      description: 'The kiln has a lid.',
    },
    { cited_by: 0 },
    { cited_by: 7 },
    { priority_date: null, jurisdiction: 'WO', status: null, cited_by: 1 },
  ]);
  expect((await call('documents.get', { id: 4 })).patent.countedHere).toEqual(['cites', 'citedBy']);
});

test('an analysis outlives the column that it names', async () => {
  const { add, call, run, path } = await patents();
  await add('more.csv', 'publication number,title\nEP3000001A1,E vase\n');
  const { id } = await call('analyses.create', {
    name: 'Ours',
    filter: { query: 'column:Team=Wood OR jurisdiction:EP' },
  });
  await run('takeOut', { source: path('patents.csv') });
  await add('last.csv', 'publication number,title\nEP3000002A1,F bowl\nUS9000001B2,G jug\n');
  expect(await call('analyses.newer', { id })).toBe(1);
});

test('a table without patents keeps its own status column in the export', async () => {
  const { add, run, path } = workbench();
  await add('tickets.csv', 'id,text,status\n1,The kiln is cold.,Open\n');
  const { out } = await run('export', { what: 'documents', out: path('out.json') });
  expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject([{ status: 'Open', cited_by: null }]);
});

test('a second export supplies what the first lacks, and reading again corrects', async () => {
  const { add, run, write, call } = await patents();
  await add(
    'more.csv',
    `publication number,title,Legal status,Cited by\n${POT},D pot,Pending,2\n${WHEEL},C wheel,Lapsed,9\n`,
  );
  const facts = async (id: number) => (await call('documents.get', { id })).patent;
  expect([await facts(3), await facts(4)]).toMatchObject([
    { status: 'active' },
    { status: 'pending', citedBy: 2 },
  ]);
  const changed = PATENTS.replace('active,12', 'revoked,12')
    .replace('Deep.', 'Deeper.')
    .replace('a lid', 'a door');
  await run('reread', { source: write('patents.csv', changed) });
  expect([await facts(3), await facts(4)]).toMatchObject([
    { status: 'revoked' },
    { status: 'pending', citedBy: 2 },
  ]);
  expect((await call('documents.get', { id: 1 })).description).toBe('The kiln has a door.');
});

test('a format 1 project gains what its other columns hold', async () => {
  const file = scratchFolder().path('old.skein');
  copyFileSync(`${import.meta.dirname}/../../formats/format-1.skein`, file);
  const fields = {
    'Earliest Priority Date': '1994-04-11',
    'Application Date': '03/04/1995',
    'Cited by Patent Count': '21',
    Description: 'A lid.',
  };
  const database = new Database(file);
  database.prepare(`UPDATE documents SET kind = 'patent', key = 'US 5480107 A' WHERE id = 1`).run();
  database.prepare('UPDATE bodies SET details = ? WHERE document = 1').run(JSON.stringify({ fields }));
  database.close();
  expect(await workbench(file).call('documents.get', { id: 1 })).toMatchObject({
    description: 'A lid.',
    patent: { priority: Date.UTC(1994, 3, 11), filed: null, jurisdiction: 'US', kind: 'A', citedBy: 21 },
  });
});
