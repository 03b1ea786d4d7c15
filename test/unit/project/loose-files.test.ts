import { mkdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { signPng } from '../../../app/export/sign-png.ts';
import { Project } from '../../../app/store/project.ts';
import { describeUnread } from '../../../app/wording/unread.ts';
import { mailWith } from '../../attached.ts';
import { officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

/** One page with a line of text. PDFium rebuilds the table of offsets. */
function pdf(text: string, info = '') {
  const stream = `BT /F 12 Tf 20 700 Td (${text}) Tj ET`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>>>>>',
    `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
    `<<${info}>>`,
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R/Info 5 0 R/Size 6>>\n%%EOF\n`, 'latin1');
}

/** As much of one as tells its size. */
function png(side: number) {
  const bytes = Buffer.alloc(45);
  bytes.write('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
  bytes.writeUInt32BE(side, 16);
  bytes.writeUInt32BE(side, 20);
  bytes.write('IEND', 37);
  return bytes;
}

const KILN = pdf(
  'A kiln with a ceramic damper and a flue',
  '/Title(Kiln damper)/Author(Ada Okoro)/CreationDate(D:20190304120000Z)',
);

function folderOf(files: Record<string, string | Uint8Array>) {
  const bench = workbench();
  mkdirSync(bench.path('in'));
  for (const [name, content] of Object.entries(files)) bench.write(`in/${name}`, content);
  const titles = async (query = '') => {
    const ids = await bench.call('documents.find', { filter: query ? { query } : {} });
    return (await bench.call('documents.rows', { ids })).map(({ title }) => title).sort();
  };
  return { ...bench, titles, take: (name = 'in') => bench.run('import', { inputs: [bench.path(name)] }) };
}

const names = (files: { path: string }[]) => files.map(({ path }) => path.replace(/.*[\\/]/, ''));

test('each loose file is one document, once, and what only accompanies them is listed as skipped', async () => {
  const { take, titles, call, warnings } = folderOf({
    'a.pdf': KILN,
    'again.pdf.gz': gzipSync(KILN),
    'broken.pdf': '%PDF-1.7\nno more',
    'budget.csv': 'item,q1,q2,q3\nglaze,1,2,3\nclay,4,5,6\n',
    'logo.png': png(40),
    'mail.cats': '1,1,2\n3,6,1\n',
    'mail.mbox': officeMail(1).replace(/^Subject: .*/m, 'Subject: Mail'),
    'map.png': signPng(png(2000)),
    'notes.txt': 'Well, the glaze ran.\nWe fire again, slowly, on Monday.\n',
    'README.md': 'These are the files.',
    'report.pdf': pdf('Skein cluster report \xb7 4 March 2024'),
    'scan.png': png(2000),
  });
  const result = await take();
  expect(result).toMatchObject({ found: 7, kept: 6, duplicates: 1, failed: 0 });
  expect(await titles()).toEqual([
    'Kiln damper',
    'Mail',
    'broken.pdf',
    'budget.csv',
    'notes.txt',
    'scan.png',
  ]);
  expect(names(result.skippedFiles)).toEqual(['README.md', 'logo.png', 'mail.cats', 'map.png', 'report.pdf']);
  expect(warnings).toEqual([
    expect.stringMatching(/broken.pdf: It was kept without its text/),
    expect.stringMatching(/budget.csv: It was read as one document/),
  ]);
  expect(await call('documents.get', { id: 1 })).toMatchObject({
    date: Date.UTC(2019, 2, 4, 12),
    text: expect.stringContaining('ceramic damper'),
    participants: [{ role: 'author', name: 'Ada Okoro' }],
  });
  expect(await take()).toMatchObject({ kept: 0, corrected: 0 });
});

test('a scan takes the text that OCR gives its file, and keeps it when it is imported again', async () => {
  const { take, titles, call, file, add } = folderOf({ 'scan.png': png(2000) });
  await take();
  const project = new Project(file);
  project.run("REPLACE INTO file_texts (file, text) VALUES (1, 'porcelain')");
  project.close();
  await add('a.mbox', officeMail(1));
  expect(await take()).toMatchObject({ kept: 0, corrected: 0 });
  expect((await call('documents.get', { id: 1 })).text).toBe('porcelain');
  expect(await titles('porcelain')).toEqual(['scan.png']);
});

test('a table whose rows may be meant is never one document', async () => {
  const prose = 'we fired the kiln for nine hours and it cracked';
  const { take, run, path } = folderOf({
    'known.csv': 'id,text\n1,clay\n2,wool\n',
    'odd.csv': `nr,a,b,blurb\n1,x,y,${prose}\n2,x,y,${prose} again\n`,
    'odd.txt': `nr\tblurb\n1\t${prose}\n2\t${prose} again\n`,
  });
  const result = await take();
  expect([result.kept, names(result.skippedFiles)]).toEqual([2, ['odd.csv', 'odd.txt']]);
  await expect(take('in/odd.csv')).rejects.toThrow(/choose its text column/);
  const previews = await run('previewTables', { inputs: [path('in/odd.csv')] });
  expect(previews).toMatchObject([{ problem: {} }]);
});

test('prose that happens to name columns is one document, in a folder or named', async () => {
  const text =
    'Dear Bo\nSend the id, title, text, date\nof each firing, please.\nThe kiln is cold.\nIt cracked.\nAda\n';
  for (const input of ['in', 'in/letter.txt']) {
    const { take, titles } = folderOf({ 'letter.txt': text });
    expect(await take(input)).toMatchObject({ found: 1, kept: 1 });
    expect(await titles()).toEqual(['letter.txt']);
  }
});

test('the preview asks nothing about loose files, and says which table would be one document', async () => {
  const files = { 'a.pdf': KILN, 'b.txt': 'Well, the glaze ran.\n', 'c.csv': 'item,q1,q2,q3\nglaze,1,2,3\n' };
  const { run, path } = folderOf(files);
  const previews = await run('previewTables', {
    inputs: Object.keys(files).map((name) => path(`in/${name}`)),
  });
  expect(previews.map(({ source, isOneDocument, problem }) => [source, isOneDocument, problem])).toEqual([
    [path('in/c.csv'), true, undefined],
  ]);
});

test('a draft may be a PDF but not a scan, and is not stored', async () => {
  const { add, run, write, titles } = folderOf({});
  await add('a.csv', 'id,title,text\n1,Kiln,ceramic damper\n2,Loom,wool shuttle\n');
  const { rankings } = await run('suggest', { textFile: write('draft.pdf', KILN) });
  expect(rankings[0].leading[0].id).toBe('1');
  await expect(run('readDraft', { textFile: write('scan.png', png(2000)) })).rejects.toThrow(/is a scan/);
  expect(await titles()).toEqual(['Kiln', 'Loom']);
});

test('a loose file is no attachment, until a message carries it too', async () => {
  const { take, add, titles, call } = folderOf({ 'kiln.pdf': KILN });
  expect(describeUnread((await take()).attachments)).toBe('Of 1 loose file, none was left unread.');
  expect([await titles('flue'), await titles('attachment-text:flue')]).toEqual([['Kiln damper'], []]);
  const { attachments } = await add('a.mbox', mailWith('a', 'See attached.', { 'copy.pdf': KILN }));
  expect(describeUnread(attachments)).toMatch(/^Of 2 attachments and loose files/);
  expect([await titles('flue'), await titles('attachment-text:flue')]).toEqual([['Kiln damper', 'a'], ['a']]);
  expect(await call('project.overview', {})).toMatchObject({ mixed: true });
});
