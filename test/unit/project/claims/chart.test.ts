import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { bestCover, combinationsOf } from '../../../../app/requests/claims/coverage.ts';
import { readZip } from '../../../read-zip.ts';
import { workbench } from '../../../workbench.ts';

const text = `1. A cider press comprising: an oak vat with a hinged lid; a brass screw driven by a crank;
  a quartz thermometer in the spout; and a zqsecret gyroscope. 2. The press of claim 1, wherein the crank folds.`;
const filler = Array.from({ length: 200 }, (_, at) => `${at + 1}. A loom with a shuttle and a treadle.`).join(
  ' ',
);
const PATENTS = [
  [
    'EP1A1',
    '2001-01-01',
    'f1',
    'A cider press. It has a vat of oak, closed by a hinged lid.',
    '1. A press with a bucket.',
  ],
  ['EP2A1', '2002-01-01', 'f2', 'A vice.', '1. A vice comprising: jaws; and =crank driven brass screws.'],
  [
    'EP3A1',
    '2003-01-01',
    'f3',
    'Weaving.',
    `${filler} 201. A kettle with a quartz thermometer in its spout.`,
  ],
  [
    'EP4A1',
    '2020-01-01',
    'f4',
    'Zqlate cider press with an oak vat with a hinged lid.',
    '1. A zqlate press.',
  ],
  ['EP5A1', '2000-01-01', 'own', 'Zqfamily: a brass screw driven by a crank.', '1. A zqfamily press.'],
];

async function patents() {
  const bench = workbench();
  const rows = PATENTS.map((row) => row.map((cell) => `"${cell}"`).join());
  await bench.add('patents.csv', ['id,date,family,abstract,claims', ...rows].join('\n'));
  const chart = (request = {}) =>
    bench.run('chartClaim', { draft: { text }, before: '2010-01-01', family: 'own', ...request });
  return { ...bench, chart };
}

test('each element finds its own document, word for word, and the draft is not stored', async () => {
  const { chart, folder } = await patents();
  const made = await chart();
  expect(made.elements.map(({ matches }) => matches.map(({ id, place }) => `${id} ${place}`))).toEqual([
    ['EP1A1 abstract'],
    ['EP1A1 abstract'],
    ['EP2A1 claim 1'],
    ['EP3A1 claim 201'],
    [],
  ]);
  const { passage, marks } = made.elements[1].matches[0];
  expect(passage).toBe('It has a vat of oak, closed by a hinged lid.');
  expect(marks.map(({ start, end }) => passage.slice(start, end))).toEqual(['vat', 'oak', 'hinged', 'lid']);
  expect(made.elements[2].matches[0].passage).toBe(
    'A vice comprising: jaws; and =crank driven brass screws.',
  );
  expect(combinationsOf(made).map(({ covered }) => covered.length)).toEqual([2, 3, 4]);
  for (const name of readdirSync(folder))
    expect(readFileSync(`${folder}/${name}`, 'latin1')).not.toContain('zqsecret');

  const all = await chart({ before: undefined, family: undefined });
  expect([1, 2].map((at) => all.elements[at].matches[0].id)).toEqual(['EP4A1', 'EP5A1']);
  await expect(chart({ column: ['EP4A1'] })).rejects.toThrow('cannot be charted');
});

test('a dependent claim takes in its parent, and the analyst’s elements replace both', async () => {
  const { chart } = await patents();
  const texts = async (request) => (await chart(request)).elements.map(({ text }) => text);
  expect(await texts({ claim: 2 })).toEqual([...(await texts({})), 'wherein the crank folds']);
  expect(await texts({ element: ['a loom; a treadle'] })).toEqual(['a loom; a treadle']);
  await expect(chart({ claim: 3 })).rejects.toThrow('it has 1, 2');
});

test('both files follow the decisions, and hold nothing of documents that are left out', async () => {
  const { chart, path } = await patents();
  const review = { accept: ['3:EP2A1'], reject: ['4:EP3A1'] };
  await chart({ ...review, out: path('chart.xlsx') });
  await chart({ ...review, out: path('chart.docx') });
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(path('chart.xlsx'));
  const cells: string[] = [];
  workbook.eachSheet((sheet) => sheet.eachRow((row) => row.eachCell((cell) => cells.push(cell.text))));
  const word = String(new Map(await readZip(path('chart.docx'))).get('word/document.xml')).replace(
    /<[^>]+>/g,
    '',
  );
  for (const content of [cells.join('\n'), word]) {
    for (const words of [
      '=crank driven brass screws',
      'accepted',
      'Rejected',
      'Nothing close',
      'search aid',
      'EP1A1 + EP2A1 together cover 3 of 5',
    ])
      expect(content).toContain(words);
    expect(content).not.toMatch(/kettle|zqlate|zqfamily/i);
  }
  await expect(chart({ accept: ['5:EP1A1'] })).rejects.toThrow('nothing close');
  await expect(chart({ reject: ['EP1A1'] })).rejects.toThrow('names no cell');
});

test('a chart that was saved among the sources does not bring its draft into the project', async () => {
  const { chart, path, run, write } = await patents();
  mkdirSync(path('case'));
  write('case/more.csv', 'id,abstract\nEP6A1,A kiln.');
  for (const name of ['chart.xlsx', 'chart.docx']) await chart({ out: path(`case/${name}`) });
  const { found, skippedFiles } = await run('import', { inputs: [path('case')] });
  expect(found).toBe(1);
  expect(skippedFiles.map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringMatching(/claim chart.* that Skein exported/)),
  );
});

test('a passage may come from a description', async () => {
  const { add, chart } = await patents();
  await add(
    'grant.xml',
    `<?xml version="1.0"?><us-patent-grant><us-bibliographic-data-grant><publication-reference><document-id>
    <country>US</country><doc-number>7000001</doc-number><kind>B1</kind><date>20060103</date></document-id></publication-reference>
    <invention-title>Toy</invention-title></us-bibliographic-data-grant><abstract><p>A toy.</p></abstract>
    <description><p>It spins.</p><p>FIG. 2 shows a zqsecret gyroscope. It is red.</p></description></us-patent-grant>`,
  );
  expect((await chart()).elements[4].matches).toMatchObject([
    { id: 'US7000001B1', place: 'description', passage: 'FIG. 2 shows a zqsecret gyroscope.' },
  ]);
});

test('the best pair need not hold the best single document', () => {
  const strengths = ['011110', '111000', '000111'].map((row) => [...row].map(Number));
  expect([bestCover(strengths, 1), bestCover(strengths, 2)]).toEqual([[0], [1, 2]]);
});
