import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { type Extraction, SMALL_PICTURE } from '../../../../app/protocol/attachments.ts';
import { MAX_FILE_CHARACTERS } from '../../../../app/protocol/limits.ts';
import { mbox, message } from '../mail/fixtures.ts';
import { msgFile } from '../mail/outlook-files.ts';
import { packed, tar, zip } from '../sources/archive-files.ts';
import { extract, integers, png } from './files.ts';

const filesOf = ({ members = [] }: Extraction) =>
  Object.fromEntries(members.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]));

describe('text', () => {
  const TEXT = 'Zoë owes\r\n£5';
  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['UTF-16 without a mark', Buffer.from(TEXT, 'utf16le')],
    ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ])('is the same in %s', async (_, bytes) => {
    expect(await extract(bytes, 'a.xls')).toEqual({
      type: 'txt',
      outcome: 'read',
      reason: '',
      text: 'Zoë owes\n£5',
    });
  });

  it('is what an HTML page shows, in its own encoding', async () => {
    const page =
      '<html><meta charset="windows-1251"><title>A &amp; B</title><script>run()</script><table><tr><td>\xe0\xea\xf2<td>7';
    expect(await extract(Buffer.from(page, 'latin1'))).toMatchObject({
      type: 'html',
      text: 'акт 7',
      title: 'A & B',
    });
  });

  it('past the limit is a failure that keeps the start', async () => {
    const { outcome, reason, text } = await extract(Buffer.alloc(MAX_FILE_CHARACTERS + 1, 'a'));
    expect([outcome, text.length]).toEqual(['failed', MAX_FILE_CHARACTERS]);
    expect(reason).toContain('20,000,000 characters');
  });

  it('is not made of other bytes', async () => {
    expect(await extract(integers(1, 2, 3, 4), 'a.txt')).toMatchObject({
      type: '',
      outcome: 'unsupported',
      text: '',
    });
  });
});

describe('invitations and cards', () => {
  it('are unfolded, even inside a character, and labelled', async () => {
    const lines = [
      'BEGIN:VCALENDAR',
      'BEGIN:VTIMEZONE',
      'DTSTART:16010101T020000',
      'END:VTIMEZONE',
      'BEGIN:VEVENT',
      'UID:123',
      'SUMMARY:Caf\xc3',
      ' \xa9\\, then talks',
      'DTSTART;TZID="Paris: CET":20010203T040500',
      'ORGANIZER;CN="Stone, Ada":mailto:ada@example.org',
      'DESCRIPTION:One\\nTwo',
      'ATTACH;ENCODING=BASE64;X-FILENAME=a.txt:aGk=',
      'END:VEVENT',
      'END:VCALENDAR',
    ];
    const found = await extract(Buffer.from(lines.join('\r\n'), 'latin1'));
    expect(found).toMatchObject({
      type: 'ics',
      outcome: 'read',
      title: 'Café, then talks',
      author: 'Stone, Ada',
    });
    expect(found.text).toBe(
      'Subject: Café, then talks\nStart: 2001-02-03 04:05 Paris: CET\nOrganiser: Stone, Ada ada@example.org\nDescription: One\nTwo',
    );
    expect(filesOf(found)).toEqual({ 'a.txt': 'hi' });
    expect((await extract(lines.slice(0, -2).join('\r\n'))).outcome).toBe('failed');
  });

  it('are decoded from quoted-printable, and lose their photograph', async () => {
    const card =
      'BEGIN:VCARD\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=\n=BCller;Bo\nPHOTO;BASE64:AAAA\n AAAA\nTEL;WORK:555 0100\nEND:VCARD';
    expect(await extract(card)).toMatchObject({ type: 'vcf', text: 'Name: Müller, Bo\nPhone: 555 0100' });
  });
});

describe('text that names no encoding', () => {
  it.each([
    ['shift_jis', 'これは契約書です。来週の会議で価格について話し合いましょう。'],
    ['cp1251', 'Это договор о поставке газа. Обсудим цену на следующей неделе.'],
    ['cp1252', 'Größe: 5 € à Genève, 20 °C'],
  ])('is read in %s', async (encoding, text) => {
    expect(await extract(iconv.encode(text, encoding))).toMatchObject({ outcome: 'read', text });
  });

  it('fails where it is too short to tell', async () => {
    expect(await extract(iconv.encode('契約書', 'euc-jp'))).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('no encoding'),
    });
  });
});

describe('pictures', () => {
  it('need OCR unless they are as small as a logo', async () => {
    expect(await extract(png(800, 600))).toMatchObject({ type: 'png', outcome: 'needs-ocr', scans: [0] });
    for (const bytes of [png(1, 1), png(300, 200), png(2000, 80)])
      expect(await extract(bytes)).toMatchObject({ outcome: 'unsupported', reason: SMALL_PICTURE });
  });

  it('fail where they are cut short', async () => {
    const thumbnail = 'ffe10006ffd8ffd9';
    const jpeg = Buffer.from(`ffd8${thumbnail}ffc0000b080384038401011100ffda00020102ffd9`, 'hex');
    const entries = [0x30100, 1, 1728, 0x30101, 1, 2200, 0x40111, 1, 62, 0x40117, 1, 40];
    const tiff = Buffer.concat([
      Buffer.from('II*\0\b\0\0\0\x04\0'),
      integers(...entries, 0),
      Buffer.alloc(40),
    ]);
    for (const whole of [png(900, 900), jpeg, tiff]) {
      expect(await extract(whole)).toMatchObject({ outcome: 'needs-ocr' });
      expect(await extract(whole.subarray(0, -5))).toMatchObject({ outcome: 'failed' });
    }
  });

  it('count each page of a fax', async () => {
    const page = (next: number) =>
      Buffer.concat([Buffer.from([2, 0]), integers(0x30100, 1, 1728, 0x30101, 1, 2200, next)]);
    const fax = Buffer.concat([Buffer.from('II*\0'), integers(8), page(38), page(0)]);
    expect(await extract(fax)).toMatchObject({ type: 'tiff', scans: [0, 1] });
  });
});

describe('archives', () => {
  const FILES = { 'a.txt': 'One', 'in/b.txt': 'Two' };

  it('give their files', async () => {
    const archives = {
      zip: zip({ ...FILES, '__MACOSX/._a.txt': 'x' }),
      tar: await tar(FILES),
      gz: gzipSync(await tar(FILES)),
      '7z': await packed('a.7z', FILES),
    };
    for (const [type, bytes] of Object.entries(archives)) {
      const found = await extract(bytes);
      expect([found.type, found.outcome, filesOf(found)]).toEqual([type, 'read', FILES]);
    }
    expect(filesOf(await extract(gzipSync('One'), 'a.txt.gz'))).toEqual({ 'a.txt': 'One' });
  });

  it('say when they are locked', async () => {
    expect((await extract(zip(FILES, 1))).outcome).toBe('encrypted');
  });

  it('fail when cut short, and keep the files that are whole', async () => {
    const found = await extract((await tar(FILES)).subarray(0, 1537));
    expect([found.outcome, filesOf(found)]).toEqual(['failed', { 'a.txt': 'One' }]);
    for (const bytes of [zip(FILES), gzipSync('One')])
      expect((await extract(bytes.subarray(0, -5))).outcome).toBe('failed');
  });
});

describe('saved mail', () => {
  it('gives its heading, its body and its files', async () => {
    const body =
      '--b\n\nSee attached.\n--b\nContent-Disposition: attachment; filename=a.bin\nContent-Transfer-Encoding: base64\n\naGk=\n--b--\n';
    const found = await extract(message({ 'Content-Type': 'multipart/mixed; boundary=b' }, body));
    expect(found).toMatchObject({ type: 'eml', title: 'Plan', author: 'Ada Stone <ada@example.org>' });
    expect(found.text).toMatch(
      /^From: Ada Stone.*\nTo: bo@example.org\n.*\nSubject: Plan\n\nSee attached\.$/,
    );
    expect(filesOf(found)).toEqual({ 'a.bin': 'hi' });
  });

  it("is read from Outlook's files too, an appointment included", async () => {
    const found = await extract(
      msgFile({ messageClass: 'IPM.Appointment', subject: 'Talks', body: 'Bring the deed.' }),
    );
    expect(found).toMatchObject({ type: 'msg', outcome: 'read', text: 'Subject: Talks\n\nBring the deed.' });
  });

  it('is split where it is a mailbox', async () => {
    expect((await extract(mbox([message(), message()]))).members).toHaveLength(2);
  });
});
