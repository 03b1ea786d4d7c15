import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import ZipStream from 'zip-stream';
import { mboxEntry } from '../../../office.ts';
import { clusteredOffice } from '../../../workbench.ts';

const TERMS = 'The terms of the lease';
const PIXEL = Buffer.from('GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x01\x44\0;', 'latin1');

const file = (name: string, bytes: string | Buffer) =>
  `Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${Buffer.from(bytes).toString('base64')}`;

test('every attachment has a row, and every count of those not read agrees with the rows', async () => {
  const zip = new ZipStream();
  zip.entry(TERMS, { name: 'inner/terms.txt' }, () => zip.finalize());
  const parts = [
    '\nSee attached.',
    file('papers.zip', await buffer(zip)),
    file('model.bin', Buffer.from([0, 1, 2, 3, 0, 255])),
    file('pixel.gif', PIXEL),
    file('stripped.pdf', ''),
    'Content-Type: message/rfc822\n\nFrom: cy@example.org\nDate: 1 Jan 2002 09:00 +0000\nSubject: Inner\n\nHello',
  ];
  const headers = { From: 'ada@example.org', Date: '2 Jan 2002 10:00 +0000', Subject: 'Lease' };
  const { run, call, keys, path, warnings } = await clusteredOffice(
    mboxEntry(
      { ...headers, 'Content-Type': 'multipart/mixed; boundary=b' },
      `${parts.map((part) => `--b\n${part}\n`).join('')}--b--`,
    ),
  );
  const exported = async (what: string, name = 'out.json', options = {}) =>
    readFileSync((await run('export', { what, out: path(name), ...options })).out, 'utf8');

  const rows = JSON.parse(await exported('attachments'));
  expect(rows.map(({ name, outcome }) => `${name} ${outcome}`)).toEqual([
    'papers.zip read',
    'model.bin unsupported',
    'pixel.gif unsupported',
    'stripped.pdf failed',
    'unnamed message/rfc822 read',
    'papers.zip/inner/terms.txt read',
  ]);
  const [document] = await keys({ query: 'subject:Lease' });
  expect(Object.entries(rows[5])).toEqual(
    Object.entries({
      ...{ document, name: 'papers.zip/inner/terms.txt', type: 'txt', bytes: TERMS.length },
      ...{ sha256: hash('sha256', TERMS), outcome: 'read', reason: '', characters: TERMS.length },
    }),
  );
  expect(rows[3]).toMatchObject({
    bytes: null,
    sha256: null,
    reason: expect.stringMatching(/Only its name/),
  });

  const sentence =
    'Of 6 attachments, 2 were not read: 1 unsupported, 1 failed (1 known only by name); 1 was passed over as a logo.';
  expect((await call('ledger.summary')).attachments).toMatchObject({
    total: 6,
    read: 3,
    notRead: 2,
    passedOver: 1,
  });
  expect(await exported('report', 'out.html')).toContain(sentence);
  warnings.length = 0;
  const ledger = JSON.parse(await exported('ledger'));
  expect(ledger.filter((line) => line.attachments_not_read)).toMatchObject([
    { id: document, attachments_not_read: 2 },
  ]);
  expect(warnings).toEqual([sentence]);
  const filter = { query: 'NOT subject:Lease' };
  expect(await exported('report', 'out.html', { filter })).not.toContain('not read');
  expect(JSON.parse(await exported('attachments', 'out.json', { filter }))).toEqual([]);
});
