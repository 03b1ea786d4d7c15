import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readEventDate } from '../../../app/project/findings/dates.ts';
import { findPassage } from '../../../app/project/findings/passages.ts';
import { readZip } from '../../read-zip.ts';
import { workbench } from '../../workbench.ts';

const MESSAGE = `From: Ada <ada@example.org>
Date: 31 May 2001 21:00 -0500
Subject: Kiln
Content-Type: multipart/mixed; boundary=b

--b

The kiln cracked
on Monday.

-----Original Message-----
From: Bo
Sent: Monday, May 28, 2001 9:00 AM
Subject: Kiln

Fire it anyway.
--b
Content-Disposition: attachment; filename=log.txt

Heat rose <fast> & stayed.
--b--
`;

async function pottery() {
  const bench = workbench();
  await bench.add('a.eml', MESSAGE);
  await bench.add('t.csv', 'id,title,text,more,date\nrow,Clay,wet clay,dry and wet clay,2001-06-01\n');
  const [message, row] = [1, 2];
  const add = (document, passage, rest = {}) => bench.call('edit.addFinding', { document, passage, ...rest });
  const list = () => bench.call('findings.list', { filter: {} });
  const exported = async (options = {}, observer = {}) => {
    const request = { what: 'chronology', out: bench.path('c.json'), ...options };
    return JSON.parse(readFileSync((await bench.run('export', request, observer)).out, 'utf8'));
  };
  return { ...bench, message, row, add, list, exported };
}

test('a date is as exact as it was typed, and a time is on the project’s clocks', () => {
  const read = (typed) => readEventDate(typed, 'America/Chicago');
  expect(
    ['2001', 'May 2001', '2001-05', '14 May 2001', '14 Sept 2001, 09:30', '2001-05-14T09:30Z'].map(read),
  ).toEqual([
    '2001',
    '2001-05',
    '2001-05',
    '2001-05-14',
    '2001-09-14T14:30:00.000Z',
    '2001-05-14T09:30:00.000Z',
  ]);
  expect(() => read('03/04/2001')).toThrow('more than one way');
  expect(() => read('2001-10-28 01:30')).toThrow('repeated');
  expect(read('2001-10-28 01:30 UTC-06:00')).toBe('2001-10-28T07:30:00.000Z');
  for (const typed of ['20011', '14 May', '31 Feb 2001']) expect(() => read(typed)).toThrow('not a date');
});

test('a passage is found as it is typed, and the nearest of its repeats is meant', () => {
  expect(findPassage('He said: it’s\r\n  cafe\u0301.', "it's café", 0)).toEqual({ start: 9, end: 22 });
  expect(findPassage('no, no, no', 'no', 5)).toEqual({ start: 4, end: 6 });
  expect(findPassage('not paid', 'now paid', 0)).toBeUndefined();
});

test('findings are in order of time, cite their documents, and can be changed, deleted and undone', async () => {
  const { call, run, path, message, row, add, list, exported } = await pottery();
  await call('edit.timeZone', { zone: 'America/Chicago' });
  await add(row, 'clay');
  const { id } = await add(message, 'cracked on Monday', { note: '=1+1 </w:t>' });
  await add(message, '<fast> &', { date: 'May 2001' });
  await expect(add(message, 'cracked on Friday')).rejects.toThrow('does not stand');
  const cited = { from: 'Ada <ada@example.org>', sha256: hash('sha256', MESSAGE), sha256_of: 'original' };
  expect(await exported()).toMatchObject([
    { ...cited, date: '2001-05', attachment: 'log.txt', document_date: '2001-06-01T02:00:00.000Z' },
    { ...cited, passage: 'cracked\non Monday', local_date: '31 May 2001, 21:00 UTC-05:00' },
    { document: 'row', local_date: '1 Jun 2001', sha256: hash('sha256', 'wet clay'), sha256_of: 'text' },
  ]);
  const { out } = await run('export', { what: 'chronology', out: path('c.docx') });
  const xml = String(new Map(await readZip(out)).get('word/document.xml'));
  for (const text of ['=1+1 &lt;/w:t&gt;', '“cracked on Monday”', cited.sha256, 'America/Chicago'])
    expect(xml).toContain(text);

  await call('edit.changeFinding', { id, date: '2002' });
  await call('edit.deleteFinding', { id });
  expect(await list()).toHaveLength(2);
  await call('history.undo');
  expect((await list())[2]).toMatchObject({ id, date: { iso: '2002' }, note: '=1+1 </w:t>' });
});

test('words that a message only quotes are not passed off as its sender’s', async () => {
  const { message, add, exported } = await pottery();
  await add(message, 'on Monday.');
  await add(message, 'Fire it anyway');
  expect((await exported()).map(({ warning }) => warning)).toEqual([null, expect.stringContaining('quoted')]);
});

test('a finding outlives rereading, is counted where it is set aside, and goes with its document', async () => {
  const { call, run, path, row, add, list, exported, message } = await pottery();
  await add(message, 'kiln');
  await add(row, 'wet clay');
  await run('reread', { source: path('t.csv'), textColumn: 'more' });
  expect((await list())[0].place).toEqual({ part: 'text', start: 8, end: 16 });
  await add(row, 'dry');
  await run('reread', { source: path('t.csv'), textColumn: 'text' });
  expect((await list()).find(({ passage }) => passage === 'dry').place).toBeNull();

  await call('edit.setAside', { filter: { documents: [row] }, reason: 'Private' });
  expect((await list()).map(({ setAside }) => setAside)).toEqual([true, true, false]);
  const warnings = [];
  const notice = 'This chronology leaves out 2 findings on documents that are set aside.';
  expect(await exported({}, { onWarning: (text) => warnings.push(text) })).toMatchObject([
    { left_out: notice },
  ]);
  expect(warnings).toEqual([notice]);
  expect(await exported({ filter: { withSetAside: true } })).toHaveLength(3);

  await run('remove', { filter: { documents: [row], withSetAside: true } });
  expect(await list()).toMatchObject([{ passage: 'kiln' }]);
});
