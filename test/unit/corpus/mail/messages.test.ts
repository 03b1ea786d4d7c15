import { Readable } from 'node:stream';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readMimeMessage, readPlainMessage } from '../../../../app/corpus/mail/mime.ts';
import { type RawMessageRow, readRawMessages } from '../../../../app/corpus/mail/reader.ts';
import { MAX_MESSAGE_NESTING } from '../../../../app/protocol/limits.ts';
import type { Entry } from '../../../../app/protocol/records.ts';
import {
  areCopies,
  documentsOf,
  failuresOf,
  mbox,
  message,
  multipart,
  readFiles,
  readMail,
} from './fixtures.ts';

describe('a body', () => {
  it('is the same by the short way as by the MIME parser', async () => {
    const line = fc.oneof(fc.string(), fc.constantFrom('', '--', '=41', 'From: x', ' '));
    const subject = fc.oneof(fc.string(), fc.constantFrom('a\n b', '=?utf-8?q?caf=C3=A9?=\n\t=?utf-8?q?s?='));
    await fc.assert(
      fc.asyncProperty(
        subject,
        fc.array(line),
        fc.constantFrom('\n', '\r\n'),
        async (Subject, lines, end) => {
          const bytes = Buffer.from(message({ Subject }, lines.join('\n')).replaceAll('\n', end));
          expect(readPlainMessage(bytes)).toEqual(await readMimeMessage(bytes));
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  it.each([
    ['text/plain; charset=koi8-r', iconv.encode('План', 'koi8-r'), 'План'],
    ['text/plain; charset=utf-7', Buffer.from('Caf+AOk-'), 'Café'],
    ['text/html', Buffer.from('<style>p{}</style><table><tr><td>gas<td>oil<tr><td>1</table>'), 'gas oil\n1'],
    ['text/enriched', Buffer.from('Words'), 'Words'],
    ['text/rtf', Buffer.from(String.raw`{\rtf1\ansi Words}`), 'Words'],
    ['multipart/mixed; boundary=never', Buffer.from('Words'), 'Words'],
  ])('of type %s is readable', async (type, body, expected) => {
    const [{ text }] = await readMail(
      Buffer.concat([Buffer.from(message({ 'Content-Type': type }, '')), body]),
    );
    expect(text.trim()).toBe(expected);
  });

  it('of an EMLX file ends before the property list', async () => {
    const plist = '<?xml version="1.0"?>\n<!DOCTYPE plist>\n<plist></plist>\n';
    expect(await readMail(`${message().length}   \n${message()}${plist}`)).toMatchObject([
      { text: 'Some words.\n' },
    ]);
  });
});

describe('an attached message', () => {
  const inner = message({ From: 'cy@example.org' }, 'Inner words.\n');

  it.each(['message/rfc822', 'application/octet-stream; name="old.eml"'])(
    "as %s is a document, and not the sender's words",
    async (type) => {
      const [outer, attached] = await readMail(
        multipart(['\nSee this.', `Content-Type: ${type}\n\n${inner}`]),
      );
      expect(outer.text).toBe('See this.');
      expect(attached).toMatchObject({ text: 'Inner words.\n', mail: { attachedTo: outer.id } });
      expect(attached.parties[0].address).toBe('cy@example.org');
    },
  );

  it('is refused past the nesting limit, and the outer ones are kept', async () => {
    let nested = inner;
    for (let depth = 0; depth <= MAX_MESSAGE_NESTING; depth++)
      nested = message({ 'Content-Type': 'message/rfc822' }, nested);
    const entries = await readFiles({ a: nested });
    expect(documentsOf(entries)).toHaveLength(MAX_MESSAGE_NESTING + 1);
    expect(failuresOf(entries)).toEqual([expect.stringMatching(/more than \d+ deep/)]);
  });
});

describe('headers', () => {
  it("keep Gmail's thread id exactly, and its labels", async () => {
    const headers = {
      'X-GM-THRID': '9007199254740993123',
      'X-Gmail-Labels': 'Inbox,"a, b",\n =?utf-8?q?Caf=C3=A9?=',
    };
    expect(await readMail(mbox([message(headers)]))).toMatchObject([
      { mail: { providerThread: '9007199254740993123' }, fields: { 'Gmail labels': 'Inbox; a, b; Café' } },
    ]);
  });

  it('give references oldest first, and the parent last', async () => {
    const headers = { References: '<a@x> <c@x>\n <b@x>', 'In-Reply-To': 'Your note of Monday <c@x>' };
    expect((await readMail(message(headers)))[0].mail?.references).toEqual(['a@x', 'b@x', 'c@x']);
  });

  it("mark a program's mail, but not a post to a list", async () => {
    const post = message({ Precedence: 'bulk', 'List-Id': 'Talk <Talk.example.org>' });
    const [automatic, listed] = await readMail(message({ Precedence: 'bulk' }), post);
    expect([automatic.mail?.automatic, listed.mail?.automatic]).toEqual([true, undefined]);
    expect(listed.mail?.listId).toBe('talk.example.org');
  });

  it('leave an unreadable date unknown, and keep its words', async () => {
    expect(await readMail(message({ Date: 'soon' }))).toMatchObject([
      { date: null, fields: { 'Date as written': 'soon' } },
    ]);
  });
});

describe('copies', () => {
  const body = 'The quarterly figures are ready for review. '.repeat(10);
  const original = { 'Message-ID': '<1@x>' };

  it.each([
    ['another Message-ID', { 'Message-ID': '<2@x>' }, body],
    ['no Message-ID', {}, body],
    [
      'other line breaks, zone and Bcc',
      { Date: '4 Mar 2024 11:00:00 +0100', Bcc: 'cy@x.org' },
      body.replaceAll('. ', '.\r\n'),
    ],
    ["a list's tag and footer", { ...original, Subject: '[talk] Plan' }, `${body}\n--\nTalk list`],
  ])('with %s are one document', async (_, headers, text) => {
    const [first, second] = await readMail(message(original, body), message(headers, text));
    expect(areCopies(first, second)).toBe(true);
  });

  it.each([
    ['a reused id and other words', original, 'Something else.'],
    ['a reused id on another day', { ...original, Date: '5 Mar 2024 10:00:00 +0000' }, body],
    ['other recipients', { To: 'cy@example.org' }, body],
  ])('are not messages with %s', async (_, headers, text) => {
    const [first, second] = await readMail(message(original, body), message(headers, text));
    expect(areCopies(first, second)).toBe(false);
  });
});

describe('a table of raw messages', () => {
  const origin = { source: 'a.csv', position: 'row 2' };

  it('gives each row its mailbox, and takes its text as decoded', async () => {
    const raw = message({ 'Content-Type': 'text/plain; charset=iso-8859-1' }, 'Café\n');
    const rows = [
      { origin, raw, path: 'stone-a/projects/gas/1.' },
      { origin, raw: 'No headers' },
    ];
    expect(await Array.fromAsync(readRawMessages(Readable.from(rows)))).toMatchObject([
      { origin: { custodian: 'stone-a', folder: 'projects/gas' }, document: { text: 'Café\n' } },
      { type: 'failed' },
    ]);
  });

  it('keeps the rows that come before a fault', async () => {
    async function* rows(): AsyncIterable<RawMessageRow> {
      yield { origin, raw: message() };
      await Promise.reject(new Error('torn'));
    }
    const entries: Entry[] = [];
    await expect(Array.fromAsync(readRawMessages(rows()), (entry) => entries.push(entry))).rejects.toThrow(
      'torn',
    );
    expect(entries).toHaveLength(1);
  });
});
