import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { listSources } from '../../../../app/corpus/sources/list.ts';
import { FREE_ARCHIVE_BYTES, MAX_ARCHIVE_NESTING } from '../../../../app/protocol/limits.ts';
import {
  documentsOf,
  entriesOfType,
  failuresOf,
  folderOf,
  mbox,
  message,
  readFiles,
} from '../mail/fixtures.ts';
import { packed, tar, zip } from './archive-files.ts';

/** Larger than a source's head, even when compressed. */
const LARGE = mbox(
  Array.from({ length: 100 }, (_, at) => {
    const noise = createHash('shake128', { outputLength: 1000 }).update(`${at}`).digest('hex');
    return message({ Subject: `${at}` }, `${noise}\n`);
  }),
);

describe('archives', () => {
  it('are opened by content, inside each other, and each member is hashed', async () => {
    const inner = gzipSync(
      await tar({ './stone-a/inbox/1': message(), skipped: 'x'.repeat(200_000), big: LARGE }),
    );
    const entries = await readFiles({ data: zip({ inner, '../last.gz': gzipSync(LARGE) }) });
    expect(documentsOf(entries)).toHaveLength(201);
    expect(entriesOfType(entries, 'document')[0].origin).toMatchObject({
      custodian: 'stone-a',
      folder: 'inbox',
    });
    const sources = entriesOfType(entries, 'source');
    expect(sources.map(({ source }) => source.split('data!/')[1])).toEqual([
      'inner!/stone-a/inbox/1',
      'inner!/big',
      '../last.gz',
    ]);
    expect(sources[1]).toMatchObject({
      bytes: LARGE.length,
      sha256: createHash('sha256').update(LARGE).digest('hex'),
    });
  });

  it('give members that can be opened again after the walk', async () => {
    const files = { a: LARGE, b: `${LARGE}b` };
    const root = folderOf({ 'x.tgz': gzipSync(await tar(files)), 'y.zip': zip(files) });
    const sources = await Array.fromAsync(listSources([root]));
    const contents = await Promise.all(sources.map((source) => text(source.open())));
    expect(contents).toEqual([files.a, files.b, files.a, files.b]);
  });

  it('do not include a workbook', async () => {
    const root = folderOf({ book: zip({ 'xl/workbook.xml': '<a/>', 'xl/b.xml': '<b/>' }) });
    expect(await Array.fromAsync(listSources([root]))).toMatchObject([
      { path: expect.stringMatching(/book$/) as string },
    ]);
  });

  it.each([
    ['gzip', () => gzipSync(LARGE), /compressed data is cut short/],
    ['tar', () => tar({ a: LARGE }), /tar archive is cut short/],
    ['tar.gz', async () => gzipSync(await tar({ a: LARGE })), /compressed data is cut short/],
  ])('keep the whole messages of a %s that is cut short, and say so', async (_, make, reason) => {
    for (const share of [0.1, 0.9]) {
      const whole = await make();
      const entries = await readFiles({
        a: whole.subarray(0, Math.floor(whole.length * share)),
        b: message(),
      });
      const documents = documentsOf(entries);
      expect(documents.pop()?.title).toBe('Plan');
      expect(Math.abs(documents.length - 100 * share)).toBeLessThan(3);
      expect(documents.every((document) => document.text.length === 2001)).toBe(true);
      expect(failuresOf(entries)[0]).toMatch(`after message ${documents.length}: `);
      expect(failuresOf(entries)[0]).toMatch(reason);
    }
  });

  it('say that a zip is cut short, locked or altered', async () => {
    const altered = zip({ a: message() });
    altered[altered.lastIndexOf('PK\x01\x02') + 16] ^= 1;
    const entries = await readFiles({
      a: zip({ a: LARGE }).subarray(0, 80_000),
      b: zip({ a: message() }, 1),
      c: altered,
    });
    expect(failuresOf(entries)).toEqual([
      'rest of the archive: The zip archive is cut short or damaged.',
      'whole file: The zip protects this file with a password; unpack it first.',
      'whole file: The file is damaged: its checksum is wrong.',
    ]);
  });

  it('are refused past the nesting limit', async () => {
    let nested = Buffer.from(message());
    for (let depth = 0; depth < MAX_ARCHIVE_NESTING; depth++) nested = gzipSync(nested);
    const entries = await readFiles({ a: nested, b: gzipSync(nested) });
    expect(documentsOf(entries)).toHaveLength(1);
    expect(failuresOf(entries)).toEqual([expect.stringMatching(/nested more than/)]);
  });

  it('are refused past the expansion limit', async () => {
    const filler = gzipSync(Buffer.alloc(2 ** 22, 'x'));
    const fillers = Array.from({ length: FREE_ARCHIVE_BYTES / 2 ** 22 + 1 }, () => filler);
    const entries = await readFiles({ a: Buffer.concat([gzipSync(mbox([message()])), ...fillers]) });
    expect(failuresOf(entries)).toEqual([expect.stringMatching(/expands to more than/)]);
  });
});

describe('7z, xz and bzip2', () => {
  it('are read inside each other, in several streams, and again after the walk', async () => {
    const half = await packed('a.bz2', { a: LARGE });
    const files = {
      'böhm-a/inbox/鍵': message(),
      empty: '',
      'stone.mbox.bz2': Buffer.concat([half, half]),
      'tar.xz': await packed('a.xz', { a: await tar({ one: message() }) }),
      whole: LARGE,
    };
    const archive = { data: await packed('a.7z', files) };
    const entries = await readFiles(archive);
    expect(failuresOf(entries)).toEqual([]);
    expect(documentsOf(entries)).toHaveLength(302);
    expect(entriesOfType(entries, 'document')[0].origin.source).toMatch(/data!\/böhm-a\/inbox\/鍵$/);
    const sources = await Array.fromAsync(listSources([folderOf(archive)]));
    expect(await text(sources.at(-1).open())).toBe(LARGE);
  }, 30_000);

  it.each([
    ['a.7z', ['-psecret'], 1, 'The 7z archive is protected with a password'],
    ['a.7z', ['-psecret', '-mhe'], 1, 'The 7z archive is protected with a password'],
    ['a.7z', [], 0.9, 'The 7z archive is cut short'],
    ['a.xz', [], 0.9, 'The xz archive is cut short'],
    ['a.bz2', [], 0.9, 'The bzip2 archive is cut short'],
  ])('say why %s %j cannot be read', async (name, switches, share, reason) => {
    const whole = await packed(name, { big: LARGE }, ...switches);
    const entries = await readFiles({ data: whole.subarray(0, Math.floor(share * whole.length)) });
    expect(failuresOf(entries)).toEqual([expect.stringContaining(reason)]);
  });

  it('give no message whose bytes were altered', async () => {
    const stored = await packed('a.7z', { a: message(), b: message({}, 'Pay forty.') }, '-m0=Copy');
    stored.write('sixty', stored.indexOf('forty'));
    const entries = await readFiles({ data: stored });
    expect(documentsOf(entries).map((document) => document.text)).toEqual(['Some words.\n']);
    expect(failuresOf(entries)[0]).toContain('damaged');
  });
});

describe('an Outlook for Mac archive', () => {
  const inbox = 'Accounts/Work/com.microsoft.__Messages/Inbox/Kilns';
  const property = (name: string, value: string) => `<OPFMessageCopy${name}>${value}</OPFMessageCopy${name}>`;
  const person = (name: string) =>
    `<emailAddress OPFContactEmailAddressAddress="${name}@example.org" OPFContactEmailAddressName="${name}"/>`;
  const html = '&lt;p&gt;Fired\x0b &amp;amp; cooled&lt;/p&gt;';
  const xml = `<?xml version="1.0"?>\n<emails><email>${[
    property(
      'AttachmentList',
      `<messageAttachment OPFAttachmentName="log.csv" OPFAttachmentURL="${inbox}/com.microsoft.__Attachments/log_0000"/>`,
    ),
    property('BCCAddresses', person('cy')),
    property('Body', html),
    property('FromAddresses', person('ada')),
    property('HTMLBody', html),
    property('InReplyTo', '&lt;first@example.org&gt;'),
    property('SenderAddress', person('assistant')),
    property('SentTime', '2024-03-04T10:00:00'),
  ].join('')}</email></emails>`;

  it('gives its mail, and accounts for the rest', async () => {
    const entries = await readFiles({
      'stone-a.olm': zip({
        [`${inbox}/message_00000.xml`]: xml,
        [`${inbox}/message_00001.xml`]: xml.slice(0, -40),
        [`${inbox}/com.microsoft.__Attachments/log_0000`]: 'id,text\n1,clay\n2,wool\n',
        'Local/Address Book/Contacts.xml':
          '<contacts><contact><OPFContactCopyFirstName/></contact></contacts>',
      }),
    });
    expect(entriesOfType(entries, 'document')).toMatchObject([
      {
        origin: { custodian: 'stone-a', folder: 'Inbox/Kilns' },
        document: {
          text: expect.stringMatching(/^Fired\s+& cooled$/),
          date: Date.UTC(2024, 2, 4, 10),
          parties: [
            { role: 'from', address: 'ada@example.org' },
            { role: 'bcc', address: 'cy@example.org' },
          ],
          mail: { references: ['first@example.org'], attachments: ['log.csv'] },
          files: [{ name: 'log.csv', content: { bytes: 22 } }],
        },
      },
    ]);
    expect(failuresOf(entries)).toEqual([expect.stringContaining('cut short')]);
    expect(entriesOfType(entries, 'excluded')).toMatchObject([{ reason: 'It is a contact, not mail.' }]);
  });

  it('gives its files when it is unpacked too, and names one that is missing', async () => {
    const entries = await readFiles({
      [`${inbox}/com.microsoft.__Attachments/log_0000`]: 'clay',
      [`${inbox}/message_00000.xml`]: xml,
      [`${inbox}/message_00001.xml`]: xml.replace('log_0000', 'log_0001'),
    });
    expect(documentsOf(entries).map(({ files }) => files?.[0].content?.bytes)).toEqual([4, undefined]);
  });
});
