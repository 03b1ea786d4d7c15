import { readFileSync } from 'node:fs';
import ExcelJS from 'exceljs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { mboxEntry } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

const message = (day: number, subject: string, body: string, headers = {}) =>
  mboxEntry(
    {
      'Message-ID': `<${day}@example.org>`,
      From: 'Ann Lund <ann@example.org>',
      Date: `${day} Jun 2001 09:30 +0000`,
      Subject: subject,
      ...headers,
    },
    body,
  );

const MAIL = [
  message(1, 'First', 'the price cap on gas'),
  message(2, 'Re: First', 'agreed', { 'In-Reply-To': '<1@example.org>' }),
  message(3, 'Second', 'gas and coal'),
  message(4, 'Third', 'price caps in zanzibar', { From: 'Bo Berg <bo@example.org>' }),
  message(
    5,
    'Fourth',
    '--b\n\nsee this\n--b\nContent-Disposition: attachment; filename=a.txt\n\ncoal prise capital\n--b--',
    {
      'Content-Type': 'multipart/mixed; boundary=b',
    },
  ),
].join('');

async function mailbox() {
  const bench = workbench();
  await bench.add('mail.mbox', MAIL);
  const hits = async (terms: string, filter = {}) => {
    const report = await bench.run('hitReport', { terms, filter });
    return [...report.terms, report.total].map(
      (row) => row.error ?? [row.documents, row.unique, row.withThreads],
    );
  };
  return { ...bench, hits };
}

test('terms are counted alone, against the others and by thread, within the scope', async () => {
  const { call, hits } = await mailbox();
  expect(await hits('"price cap*"\ngas\n(oil\ncoal\n“Price  Cap*”\ntag:hot\ngas\t12\nnone')).toEqual([
    [2, 1, 3],
    [2, 0, 3],
    expect.stringContaining('bracket that is not closed'),
    [2, 1, 2],
    [2, 1, 3],
    expect.stringContaining('no tag “hot”'),
    expect.stringContaining('several columns'),
    [0, 0, 0],
    [4, 2, 5],
  ]);
  expect((await hits('agreed', { since: Date.UTC(2001, 5, 2) }))[0]).toEqual([1, 1, 1]);
  expect(await call('searches.withThreads', { query: 'agreed', filter: {} })).toHaveLength(2);
  await call('edit.setAside', { filter: { query: 'subject:second OR agreed' }, reason: 'Private' });
  expect((await hits('gas since:2001-01-01'))[0]).toEqual([1, 1, 1]);
  expect((await hits('gas', { withSetAside: true }))[0]).toEqual([2, 2, 3]);
});

test('a list reads the same in each encoding, and its workbook holds the total, the scope and no formula', async () => {
  const { run, write, path } = await mailbox();
  const terms = '“price cap”\r\n=gas\r\n(oil\r\n';
  for (const [encoding, addBOM] of [
    ['utf8', true],
    ['utf16le', true],
    ['utf16be', true],
    ['cp1252', false],
  ] as const)
    expect(
      await run('readTerms', { textFile: write('terms.txt', iconv.encode(terms, encoding, { addBOM })) }),
    ).toBe(terms);
  await expect(run('readTerms', { textFile: write('terms.pdf', '%PDF-1.4') })).rejects.toThrow(
    'not a text or Word',
  );

  await run('hitReport', { terms, filter: { until: Date.UTC(2001, 5, 5) }, out: path('hits.xlsx') });
  const workbook = await new ExcelJS.Workbook().xlsx.readFile(path('hits.xlsx'));
  const [hits, scope] = workbook.worksheets.map((sheet) => sheet.getSheetValues().slice(2));
  expect(hits.map((row) => [1, 2, 3, 4].map((column) => row[column]))).toEqual([
    ['“price cap”', 1, 0, 2],
    ['=gas', 2, 1, 3],
    ['(oil', undefined, undefined, undefined],
    ['Total, without 1 line not searched', 2, 1, 3],
  ]);
  expect(Object.fromEntries(scope.map((row) => row.slice(1)))).toMatchObject({
    Scope: expect.stringContaining('before 2001-06-05'),
    'Documents searched': 4,
    'Attachments not read': 0,
  });
  await run('hitReport', { terms, out: path('hits.csv') });
  expect(readFileSync(path('hits.csv'), 'utf8')).toContain("\n'=gas,2,1,3,2,");
  expect(readFileSync(path('hits.csv'), 'utf8')).not.toMatch(/lund|first|agreed/i);
});

test('expansions and spellings come from texts and attachments, counted in their phrase under the filter', async () => {
  const { call } = await mailbox();
  const words = async (query: string, word: number, filter = {}) =>
    Object.fromEntries(
      (await call('searches.expansions', { query, word, filter })).words.map((one) => [
        one.word,
        one.documents,
      ]),
    );
  expect(await words('cap*', 0)).toEqual({ cap: 1, caps: 1, capital: 1 });
  expect(await words('"price cap*"', 1, { query: 'from:bo' })).toEqual({ cap: 0, caps: 1 });
  expect(await words('gas price', 1)).toEqual({ price: 2, prise: 1 });
  expect(await words('from:lunt', 0)).toEqual({ lunt: 0, lund: 4 });
});

test('a saved search is run again, renamed, deleted and undone, and follows a tag', async () => {
  const { call, keys, person } = await mailbox();
  const names = async () => (await call('searches.list')).saved.map(({ name }) => name);
  await call('edit.tag', { filter: { query: 'gas' }, add: ['hot'] });
  const filter = { query: 'price tag:HOT', tag: 'hot', people: [(await person('Ann Lund')).id] };
  const found = await keys(filter);
  expect(found).toHaveLength(1);
  await call('edit.saveSearch', { name: 'Caps', filter });
  await expect(call('edit.saveSearch', { name: 'caps', filter })).rejects.toThrow('already');
  await expect(call('edit.saveSearch', { name: 'None', filter: { query: ' ' } })).rejects.toThrow('no query');
  const [{ id }] = (await call('searches.list')).saved;
  await call('edit.renameTag', { tag: 'hot', name: 'key mail' });
  expect(await keys(await call('searches.filter', { list: 'saved', id }))).toEqual(found);
  await call('edit.renameSearch', { id, name: 'Price caps' });
  await call('edit.deleteSearch', { id });
  expect(await names()).toEqual([]);
  await call('history.undo');
  expect(await names()).toEqual(['Price caps']);
});

test('a saved search keeps the run of its clusters, and no other', async () => {
  const { call, run, keys } = await clusteredOffice();
  const before = await keys({ clusters: [1] });
  await call('edit.saveSearch', { name: 'A', filter: { any: [{ query: 'cluster:1' }] } });
  await call('edit.saveSearch', { name: 'B', filter: { query: 'apple' } });
  await run('cluster', { k: 5 });
  expect(await keys(await call('searches.filter', { list: 'saved', id: 1 }))).toEqual(before);
  expect(await call('searches.filter', { list: 'saved', id: 2 })).toEqual({ query: 'apple' });
});

test('the history has each search once, and a removal leaves no word of its own in either list', async () => {
  const { call, run } = await mailbox();
  for (const query of ['gas', 'zanzibar', 'nothing', 'gas'])
    await call('searches.remember', { filter: { query } });
  expect((await call('searches.list')).recent.map(({ description }) => description)).toEqual([
    'gas',
    'zanzibar',
  ]);
  await call('edit.saveSearch', { name: 'About Zanzibar', filter: { query: 'zanzib*' } });
  await run('remove', { filter: { query: 'zanzibar' } });
  expect(JSON.stringify(await call('searches.list'))).not.toMatch(/zanzib/i);
  await expect(call('searches.filter', { list: 'saved', id: 1 })).rejects.toThrow('erased');
});
