import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { parseRaw } from '../../../../app/corpus/mail/entries.ts';
import {
  areCopies,
  documentsOf,
  entriesOfType,
  failuresOf,
  message,
  multipart,
  readFiles,
  readMail,
} from './fixtures.ts';
import { type Item, msgFile, pstFile, storedRtf, type Values } from './outlook-files.ts';

const EXCHANGE_ADA = '/O=ORG/OU=HQ/CN=RECIPIENTS/CN=ASTONE';
const BO: Values = { recipientType: 1, displayName: 'Bo Reed', address: 'bo@example.org' };
const PLAN: Item = {
  messageClass: 'IPM.Note',
  subject: 'Plan',
  body: 'Some words.\r\n',
  senderName: 'Ada Stone',
  senderAddress: 'ada@example.org',
  submitTime: new Date('2024-03-04T10:00:00Z'),
  recipients: [BO],
};

describe.each([
  ['MSG', msgFile],
  ['PST', (item: Item) => pstFile([{ name: 'Inbox', items: [item] }])],
])('a message in %s', (_, fileOf) => {
  it('is the same document as its EML', async () => {
    const [outlook, eml] = await readMail(fileOf(PLAN), message());
    expect(outlook).toMatchObject({ title: 'Plan', text: 'Some words.\n', date: Date.UTC(2024, 2, 4, 10) });
    expect(areCopies(outlook, eml)).toBe(true);
  });

  it.each([
    [
      'native',
      String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}\f0 Caf\'e9\cell open{\pict 89ab}\par}`,
    ],
    [
      'wrapping HTML',
      String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1 {\*\htmltag <p>}Caf\'e9 open{\*\htmltag </p>}}`,
    ],
  ])('has the text of a body that is only RTF, %s', async (_, rtf) => {
    const [{ text }] = await readMail(fileOf({ ...PLAN, body: undefined, compressedRtf: storedRtf(rtf) }));
    expect(text.trim().split(/\s+/)).toEqual(['Café', 'open']);
  });

  it('decodes 8-bit strings and HTML by their code pages', async () => {
    const subject = { ansi: iconv.encode('会議', 'cp932') };
    const html = iconv.encode('<p>План</p>', 'koi8-r');
    const item = { subject, html, messageCodePage: 932, internetCodePage: 20866 };
    expect(await readMail(fileOf(item))).toMatchObject([{ title: '会議', text: 'План' }]);
  });

  it('gives an attached message its own people', async () => {
    const inner = { ...PLAN, body: 'Inner.', recipients: [{ ...BO, address: 'cy@example.org' }] };
    const attachments = [{ fileName: 'a.pdf' }, { displayName: 'Old', attachmentMethod: 5, embedded: inner }];
    const [outer, attached] = await readMail(fileOf({ ...PLAN, attachments }));
    expect(outer.mail?.attachments).toEqual(['a.pdf', 'Old']);
    expect(attached).toMatchObject({ text: 'Inner.', date: outer.date, mail: { attachedTo: outer.id } });
    expect(attached.parties[1].address).toBe('cy@example.org');
  });

  it('has the body and the attachments of a signed message', async () => {
    const signed = multipart(['\nSigned words.', 'Content-Type: application/pdf; name=a.pdf\n\nx']);
    const attachments = [{ fileName: 'smime.p7m', attachmentData: Buffer.from(signed) }];
    const item = { messageClass: 'IPM.Note.SMIME.MultipartSigned', attachments };
    expect(await readMail(fileOf(item))).toMatchObject([
      { text: 'Signed words.', mail: { attachments: ['a.pdf'] } },
    ]);
  });

  it.each([
    ['the SMTP property', { senderSmtpAddress: 'ada@example.org' }, 'ada@example.org'],
    ['the headers', { transportHeaders: 'From: <ada@example.org>\r\n\r\n' }, 'ada@example.org'],
    ['nothing', {}, EXCHANGE_ADA.toLowerCase()],
  ])('resolves an Exchange sender through %s', async (_, values, address) => {
    const [{ parties }] = await readMail(fileOf({ ...PLAN, senderAddress: EXCHANGE_ADA, ...values }));
    expect(parties[0]).toEqual({ role: 'from', address, name: 'Ada Stone' });
  });

  it("resolves an Exchange sender through a later message's recipients", async () => {
    const recipients = [{ ...BO, address: EXCHANGE_ADA, smtpAddress: 'Ada@example.org' }];
    const documents = await readMail(
      fileOf({ ...PLAN, senderAddress: EXCHANGE_ADA }),
      fileOf({ subject: 'Reply', recipients }),
    );
    expect(documents.find(({ title }) => title === 'Plan')?.parties[0].address).toBe('ada@example.org');
  });
});

describe('a PST', () => {
  it('accounts for every item of every folder, and counts none twice', async () => {
    const file = pstFile([
      {
        name: 'Inbox',
        items: [PLAN, { isDamaged: true }, { ...PLAN, subject: '\x01\x05RE: Plan' }],
        statedCount: 4,
      },
      { name: 'Contacts', items: [{ messageClass: 'IPM.Contact' }] },
      { name: 'Unread', items: [], statedCount: 3, isSearch: true },
    ]);
    const entries = await readFiles({ 'stone-a.pst': file }, { labelFrom: 'folder' });
    expect(entriesOfType(entries, 'document')).toMatchObject([
      { origin: { position: 'Inbox/message 1', custodian: 'stone-a', folder: 'Inbox' } },
      { origin: { position: 'Inbox/message 3' }, document: { title: 'RE: Plan', label: 'Inbox' } },
    ]);
    expect(failuresOf(entries)).toEqual([
      'Inbox/message 2: The part of the Outlook file that holds this item is damaged or missing.',
      'Inbox/message 4: Its folder counts it, but the file does not hold it.',
    ]);
    expect(entriesOfType(entries, 'excluded')).toMatchObject([{ reason: 'It is a contact, not mail.' }]);
    expect(entriesOfType(entries, 'notice')).toHaveLength(1);
  });

  const long = { ...PLAN, body: 'word '.repeat(400) };
  const large = pstFile([{ name: 'Inbox', items: Array.from({ length: 40 }, () => long) }]);

  it('is read from disk and from inside an archive', async () => {
    expect(await readMail(large, gzipSync(large))).toHaveLength(80);
  });

  it('says that it is cut short', async () => {
    const entries = await readFiles({ 'a.pst': large.subarray(0, 100_000) });
    expect(failuresOf(entries)).toEqual([
      `whole file: The Outlook file is cut short: it has 100000 of its ${large.length} bytes.`,
    ]);
  });
});

describe('a damaged MSG', () => {
  const file = msgFile(PLAN);

  it('says that it is cut short', async () => {
    const entries = await readFiles({ 'a.msg': file.subarray(0, file.length - 600) });
    expect(documentsOf(entries)).toEqual([]);
    expect(failuresOf(entries)).toEqual(['message 1: The MSG file is cut short or damaged.']);
  });

  it('gives one entry whichever of its numbers is changed, loops included', async () => {
    const change = fc.tuple(fc.integer({ min: 2, max: file.length / 4 - 1 }), fc.nat(12));
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 20, maxLength: 40, size: 'max' }), async (changes) => {
        const bytes = Buffer.from(file);
        for (const [at, value] of changes) bytes.writeInt32LE(value, 4 * at);
        expect(await parseRaw({ type: 'raw', origin: { source: 'a', position: '1' }, bytes })).toHaveLength(
          1,
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
