import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import ZipStream from 'zip-stream';
import { workbench } from '../../workbench.ts';

const dat = (rows: string[]) => rows.map((row) => `þ${row.replaceAll('|', 'þ\x14þ')}þ\r\n`).join('');
const HEADER =
  'BEGBATES|BEGATTACH|CUSTODIAN|FROM|TO|SUBJECT|DATESENT|TIMESENT|TIMEZONE|FILENAME|TEXTPATH|NATIVEPATH';
const ROWS = [
  HEADER,
  String.raw`K-01|K-01|Reed, Bo|Reed, Bo <bo@example.org>|Stone, Ada; zoe@example.org|Café®lease|07/04/2001|9:30 PM|America/Chicago||\VOL1\text\k-01.TXT|`,
  String.raw`K-04||Stone, Ada|ada@example.org|bo@example.org|Kiln|01/31/2001|08:00:00|EST||TEXT\K-04.txt|`,
  String.raw`K-02|K-01|Reed, Bo|||||||rents.txt|TEXT\K-02.txt|.\NATIVES\K-02.txt`,
  String.raw`K-03|K-01|Reed, Bo|||||||scan.pdf|TEXT\K-03.txt|`,
];
const FILES = {
  'TEXT/K-01.txt': 'The landlord agrees.\r\nBo',
  'TEXT/K-02.txt': 'Rents of the warehouse.\nHandwritten margin',
  'TEXT/K-03.txt': 'Signed by the notary.',
  'TEXT/K-04.txt': Buffer.from('\uFEFFThe kiln is cold.', 'utf16le'),
  'NATIVES/K-02.txt': 'Rents of the warehouse.',
};

function volume(files: Record<string, string | Buffer>) {
  const bench = workbench();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(bench.path(`VOL1/${name}`)), { recursive: true });
    writeFileSync(bench.path(`VOL1/${name}`), content);
  }
  const get = async (key: string) =>
    bench.call('documents.get', {
      id: (await bench.call('documents.find', { filter: { query: `id:${key}` } }))[0],
    });
  return {
    ...bench,
    get,
    load: (options = {}) => bench.run('import', { inputs: [bench.path('VOL1')], ...options }),
  };
}

async function zipOf(files: Record<string, string | Buffer>) {
  const zip = new ZipStream();
  const bytes = buffer(zip);
  for (const [name, content] of Object.entries(files))
    await promisify(zip.entry.bind(zip))(content, { name: `VOL1/${name}` });
  zip.finalize();
  return bytes;
}

const csv = ROWS.map((row) => `"${row.replaceAll('|', '","').replace('®', '\n')}"\n`).join('');
test.each([
  ['UTF-8, by its folder', 'vol.dat', `\uFEFF${dat(ROWS)}`, 'VOL1'],
  ['UTF-16, by itself', 'DATA/vol.dat', Buffer.from(`\uFEFF${dat(ROWS)}`, 'utf16le'), 'VOL1/DATA/vol.dat'],
  [
    'Windows-1252, titled and zipped',
    'DATA/vol.dat',
    iconv.encode(`Volume 1\r\n\r\n${dat(ROWS)}`, 'cp1252'),
    'vol.zip',
  ],
  ['CSV', 'vol.csv', csv.replace('BEGBATES', 'Control Number'), 'VOL1'],
])('a volume in %s keeps its numbers, custodians and families', async (_, name, content, input) => {
  const files = { ...FILES, [name]: content };
  const { run, path, write, keys, get } = volume(files);
  write('vol.zip', await zipOf(files));
  expect(await run('import', { inputs: [path(input)] })).toMatchObject({
    found: 2,
    kept: 2,
    notices: [],
    skippedFiles: [],
  });
  const lease = await get('K-01');
  expect(lease).toMatchObject({
    title: 'Café lease',
    text: 'The landlord agrees.\nBo',
    date: Date.UTC(2001, 6, 5, 2, 30),
    origins: [{ custodian: 'Reed, Bo' }],
    attachments: ['rents.txt', 'scan.pdf.txt'],
    fields: { 'Attachment numbers': 'K-02 rents.txt\nK-03 scan.pdf' },
  });
  expect(lease.participants.map(({ role }) => role)).toEqual(['from', 'to', 'to']);
  expect(await get('K-04')).toMatchObject({ text: 'The kiln is cold.', date: Date.UTC(2001, 0, 31, 13) });
  for (const query of ['K-01', 'K-03', 'warehouse', 'margin', 'notary'])
    expect(await keys({ query }), query).toEqual(['K-01']);
  expect(await run('import', { inputs: [path(input)] })).toMatchObject({ kept: 0, corrected: 0 });
});

test('a path that leaves the volume is refused, and a missing file is named', async () => {
  const paths = ['..\\secret.txt', 'C:\\secret.txt', 'link.txt', 'TEXT\\gone.txt'];
  const { load, write, path, keys } = volume({
    'DATA/vol.dat': dat([
      'BEGDOC|SUBJECT|TEXTPATH',
      ...paths.map((text, at) => `N${at}|Row|${at ? '' : '..\\'}${text}`),
      'N9|cut',
    ]),
  });
  symlinkSync(write('secret.txt', 'Combination of the safe'), path('VOL1/link.txt'));
  const { kept, failed, notices } = await load({ inputs: [path('VOL1/DATA/vol.dat')] });
  expect([kept, failed]).toEqual([4, 1]);
  expect(notices.slice(1).map(({ message }) => /refused|missing/.exec(message)?.[0])).toEqual([
    'refused',
    'refused',
    'refused',
    'missing',
  ]);
  expect(await keys({ query: 'combination' })).toEqual([]);
});

test('unknown columns and ambiguous dates are asked for, and a zone may be stated', async () => {
  const { load, run, path, get } = volume({
    'vol.dat': dat(['Stamp|FROM|DATESENT|Body file', 'A1|bo@example.org|01/02/2001 10:00|a.txt']),
    'a.txt': 'Glaze',
  });
  await expect(load({ inputs: [path('VOL1/vol.dat')] })).rejects.toThrow('control numbers');
  const mapped = { idColumn: 'Stamp', textPathColumn: 'Body file' };
  const [preview] = await run('previewTables', { inputs: [path('VOL1')], ...mapped });
  expect(preview).toMatchObject({ mapping: mapped, problem: { settings: [{ name: 'dateOrder' }] } });
  await expect(load(mapped)).rejects.toThrow('more than one way');
  await load({ ...mapped, dateOrder: 'dmy', timeZone: 'Europe/Berlin' });
  expect(await get('A1')).toMatchObject({ text: 'Glaze', date: Date.UTC(2001, 1, 1, 9) });
});
