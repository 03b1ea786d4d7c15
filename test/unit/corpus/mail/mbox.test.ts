import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { splitMbox } from '../../../../app/corpus/mail/mbox.ts';
import { entriesOfType, mbox, message, readFiles, readMail, SEPARATOR } from './fixtures.ts';

async function split(
  text: string,
  chunkBytes = 1 << 20,
  sizeLimit?: number,
): Promise<(string | undefined)[]> {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, at) =>
    bytes.subarray(at * chunkBytes, (at + 1) * chunkBytes),
  );
  return Array.fromAsync(splitMbox(Readable.from(chunks), sizeLimit), (found) => found?.bytes.toString());
}

describe('the mbox splitter', () => {
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom(
      '',
      'From ',
      'From here on',
      '>From me',
      'Subject: x',
      SEPARATOR.trim(),
      'é'.repeat(9000),
    ),
  );
  const messages = fc.array(
    fc.array(line, { minLength: 1 }).map((lines) => message({}, `${lines.join('\n')}\n`)),
    { minLength: 1 },
  );

  it('returns what an escaping writer wrote, however the file is cut into chunks', async () => {
    await fc.assert(
      fc.asyncProperty(
        messages,
        fc.integer({ min: 300, max: 50_000 }),
        fc.boolean(),
        async (texts, size, isDos) => {
          const ends = (text: string): string => (isDos ? text.replaceAll('\n', '\r\n') : text);
          const file = mbox(texts.map((text) => text.replace(/^>*From /gm, '>$&')));
          expect(await split(ends(file), size)).toEqual(texts.map(ends));
        },
      ),
      { seed: 1 },
    );
  });

  it.each([
    'From \n',
    'From -\n',
    'From ada at example.org  Mon Mar  4 10:00:00 2024\n',
    'From 1234567890123456789@xxx Mon Mar 04 10:00:00 +0000 2024\n',
    'From ???@??? Mon Mar 04 10:00 2024\n',
  ])('splits at %j, also with no empty line before it', async (separator) => {
    expect(await split(separator + message() + separator + message())).toEqual([message(), message()]);
  });

  it.each([
    ['prose', 'From the start it was late.\n'],
    ['a separator with no headers', `${SEPARATOR}is how an mbox starts\n`],
    ['prose before headers', `From the log:\n${message()}`],
    ['a pasted patch', `From ${'a'.repeat(40)} Mon Sep 17 00:00:00 2001\n${message()}`],
  ])('makes no phantom message of %s', async (_, body) => {
    const text = message({}, `Look:\n\n${body}`);
    expect(await split(mbox([text, message()]))).toEqual([text, message()]);
  });

  it('believes Content-Length only where it ends at a separator', async () => {
    const body = `Forwarded:\n\n${SEPARATOR}${message()}`;
    const counted = message({ 'Content-Length': `${body.length}` }, body);
    const stale = message({ 'Content-Length': '60' });
    expect(await split(mbox([counted, stale, message(), stale]))).toEqual([counted, stale, message(), stale]);
  });

  it('drops only the message that is above the limit', async () => {
    const file = mbox([message(), message({}, 'x\n'.repeat(100_000)), message()]);
    expect(await split(file, 4096, 50_000)).toEqual([message(), undefined, message()]);
  });

  it('warns of a mailbox that lost its first separator, and of no ordinary message', async () => {
    const entries = await readFiles({
      cut: `${message()}\n${mbox([message()])}`,
      whole: message({}, `From me\nReceived: by host\n${SEPARATOR}${message()}`),
    });
    expect(entriesOfType(entries, 'notice')).toMatchObject([
      { source: expect.stringMatching(/cut$/), message: expect.stringContaining('further messages') },
    ]);
  });

  it('reads every message of a file that is named as a mailbox but lost its first separator', async () => {
    const entries = await readFiles({
      'cut.mbox': `\ufeff${message()}\n${mbox([message({ Subject: 'Two' })])}`,
    });
    expect(entriesOfType(entries, 'document').map(({ document }) => document.title)).toEqual(['Plan', 'Two']);
    expect(entriesOfType(entries, 'notice')).toEqual([]);
  });

  it('reads a file that starts with a byte-order mark and empty lines', async () => {
    const documents = await readMail(`\ufeff\n\n${mbox([message(), message({ Subject: 'Two' })])}`);
    expect(documents.map(({ title }) => title)).toEqual(['Plan', 'Two']);
  });
});
