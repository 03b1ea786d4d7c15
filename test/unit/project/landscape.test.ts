import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const PATENTS = `id,title,abstract,assignee,cpc,family,priority date,date
US1000001A1,Rotor blade,A blade with a spar,Aster Wind Ltd,F03D1/06,1,2010-12-20,2012-06-28
EP1000001A1,Rotor blade,A blade with a spar and a web,Aster Wind Ltd,F03D1/06;B29C70/00,1,2011-02-01,2012-09-05
US1000002A1,Mould,A mould for a shell,Birch Moulds Ltd,B29C70/00,2,2012-03-01,2013-09-05
US1000003A1,Tip,A serrated tip,Aster Wind Ltd,F03D1/06,3,2016-03-01,2017-09-07
EP1000003A1,Tip,A serrated trailing tip,Aster Wind Ltd,F03D1/06,3,2016-03-01,2017-09-13
US1000004A1,<b>Zqtitle</b>,A root insert,Ann Zqowner,F03D1/06,4,2017-05-01,2018-11-01
US1000005A1,Heater,A heater against ice,Aster Wind Ltd;=Cedar Ltd,F03D80/40,5,2019-08-01,2021-02-04
US1000006A1,Brake,A disc brake,,F16D55/00,6,,
`;
const LINKS = `source,target
US1000003A1,US1000001A1
EP1000003A1,EP1000001A1
EP1000001A1,US1000001A1
US1000004A1,US1000001A1
US1000005A1,US1000004A1
US1000003A1,US1000002A1
`;

async function windProject() {
  const bench = workbench();
  await bench.run('import', {
    inputs: [bench.write('patents.csv', PATENTS)],
    links: [bench.write('links.csv', LINKS)],
  });
  const exported = async (name: string, options = {}) =>
    readFileSync(
      (await bench.run('export', { what: 'landscape', out: bench.path(name), ...options })).out,
      'utf8',
    );
  return { ...bench, exported };
}

const cellsOf = ({ rows, columns, cells }) =>
  cells
    .map(({ row, column, count }) =>
      [rows.find(({ id }) => id === row).name, columns.find(({ id }) => id === column).name, count].join('|'),
    )
    .sort();

test('counts families, or publications when asked, and says what the source lacks', async () => {
  const { call } = await windProject();
  const landscape = await call('landscape.get', { filter: {} });
  expect(landscape).toMatchObject({
    unit: 'family',
    total: 6,
    publications: 8,
    incompleteFrom: '2019-08-05',
    jurisdictions: [
      { name: 'US', count: 6 },
      { name: 'EP', count: 2 },
    ],
    growth: { earlier: [2009, 2013], recent: [2014, 2018], all: { earlier: 2, recent: 2, change: 0 } },
    newcomers: [
      { name: 'Ann Zqowner', firstYear: 2017 },
      { name: '=Cedar Ltd', firstYear: 2019 },
    ],
  });
  const { years, undated } = landscape.filings;
  expect(years.map(({ count }) => count).join('')).toBe('101000110100');
  expect(years.filter(({ incomplete }) => incomplete).map(({ year }) => year)).toEqual([2019, 2020, 2021]);
  expect(undated).toBe(1);
  expect(cellsOf(landscape.citations.owners)).toEqual(
    [
      'Ann Zqowner|Aster Wind Ltd|1',
      '=Cedar Ltd|Ann Zqowner|1',
      'Aster Wind Ltd|Ann Zqowner|1',
      'Aster Wind Ltd|Aster Wind Ltd|1',
      'Aster Wind Ltd|Birch Moulds Ltd|1',
    ].sort(),
  );
  expect(cellsOf(landscape.owners)).toContain('Aster Wind Ltd|F03D|3');
  expect(landscape.keyPatents[0]).toMatchObject({ id: 'US1000001A1', citations: 2 });
  expect(landscape.notes.owners.lacks).toEqual(['The source names no applicant for 1 family.']);

  const unfolded = await call('landscape.get', { filter: { unit: 'publication' } });
  expect(unfolded).toMatchObject({ unit: 'publication', total: 8 });
  expect(cellsOf(unfolded.owners)).toContain('Aster Wind Ltd|F03D|5');
  expect(unfolded.keyPatents[0]).toMatchObject({ id: 'US1000001A1', citations: 3 });
});

test('every number lists just as many, in either unit and under a filter', async () => {
  const { call } = await windProject();
  for (const filter of [{ unit: 'family' }, { unit: 'publication' }, { unit: 'family', query: 'NOT web' }]) {
    const { filings, jurisdictions, owners, growth, newcomers, citations } = await call('landscape.get', {
      filter,
    });
    const numbers = [
      [{ years: null }, filings.undated],
      ...filings.years.map(({ year, count }) => [{ years: [year, year] }, count]),
      ...jurisdictions.map(({ id, count }) => [{ has: { jurisdictions: id } }, count]),
      ...[...owners.rows, ...newcomers].map(({ id, count }) => [{ has: { owners: id } }, count]),
      ...owners.cells.map(({ row, column, count }) => [{ has: { owners: row, topics: column } }, count]),
      ...growth.topics.map(({ id, recent }) => [{ has: { topics: id }, years: growth.recent }, recent]),
      ...citations.owners.rows.map(({ id, count }) => [{ has: { owners: id }, cites: {} }, count]),
      ...citations.owners.columns.map(({ id, count }) => [{ cites: { owners: id } }, count]),
      ...citations.topics.cells.map(({ row, column, count }) => [
        { has: { topics: row }, cites: { topics: column } },
        count,
      ]),
    ];
    for (const [slice, count] of numbers) {
      const documents = await call('landscape.documents', { filter, slice });
      expect(await call('documents.find', { filter: { ...filter, documents } })).toHaveLength(count);
    }
  }
});

test('a citation tree joins the citations of a family, both ways', async () => {
  const { call } = await windProject();
  const [document] = await call('documents.withIds', { ids: ['EP1000001A1'] });
  expect(await call('citations.tree', { document, depth: 2 })).toMatchObject({
    cites: { nodes: [], generations: 0 },
    citedBy: {
      nodes: [{ id: 'US1000003A1' }, { id: 'US1000004A1', count: 1, children: [{ id: 'US1000005A1' }] }],
      generations: 3,
    },
  });
  expect(await call('citations.reach', { document, direction: 'citedBy' })).toHaveLength(4);
});

test('the numbers and the report keep text as text, and keep back what is outside the scope or a name', async () => {
  const { run, call, exported, path } = await windProject();
  await run('cluster', { k: 2 });
  const table = await exported('all.csv');
  expect(table).toContain("'=Cedar Ltd");
  expect(JSON.parse(await exported('one.json', { chart: ['jurisdictions'] }))).toEqual({
    jurisdictions: [
      {
        chart: 'jurisdictions',
        counted_in: 'family',
        jurisdiction: 'US',
        count: 6,
        note: expect.any(String),
      },
      { chart: 'jurisdictions', counted_in: 'family', jurisdiction: 'EP', count: 2, note: null },
    ],
  });
  const section = ['owners', 'growth', 'newcomers', 'citations', 'key-patents'];
  const report = (options = {}) => exported('r.html', { what: 'report', section, ...options });
  expect(await report()).toMatch(/Zqowner.*&lt;b&gt;Zqtitle/s);
  expect(await report({ omitText: true })).not.toContain('Zqtitle');
  for (const options of [{ pseudonyms: true }, { filter: { query: 'NOT insert' } }])
    expect((await report(options)) + (await exported('part.csv', options))).not.toMatch(/zq|US1000004/i);

  await run('import', { inputs: [path('all.csv')] }).catch(() => undefined);
  expect(await call('project.overview')).toMatchObject({ documents: 8 });
});

test('mail has no landscape', async () => {
  const { add, call } = workbench();
  await add('office.mbox', officeMail(3));
  await expect(call('landscape.get', { filter: {} })).rejects.toThrow('no patents');
});
