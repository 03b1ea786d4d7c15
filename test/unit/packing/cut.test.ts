import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitMbox } from '../../../app/corpus/mail/mbox.ts';
import { type Carried, cutOut } from '../../../app/packing/cut.ts';
import { joinCuts } from '../../../app/packing/runs.ts';
import type { MboxFrame } from '../../../app/protocol/originals.ts';
import { noise, uuencode, wrap } from '../../mail-with-files.ts';

const carried = (bytes: Buffer): Carried => ({
  bytes,
  encodings: ['base64', 'raw', 'uuencode', 'uuencode-spaces'],
});
const latin1 = (text: string) => Buffer.from(text, 'latin1');

/** Files that begin alike, repeat themselves or are the same. */
const file = fc
  .tuple(
    fc.constantFrom('', '%PDF-1.4 '.repeat(40), '\0'.repeat(500), 'a\r\n'.repeat(99)),
    fc.nat(5),
    fc.nat(6000),
  )
  .map(([head, seed, length]) => Buffer.concat([latin1(head), noise(String(seed), length)]));
const written = fc
  .tuple(file, fc.nat(3), fc.integer({ min: 24, max: 1000 }), fc.constantFrom('\n', '\r\n'))
  .map(([bytes, way, width, newline]) => ({
    bytes,
    text: [
      wrap(bytes.toString('base64'), width, newline),
      bytes.toString('latin1'),
      uuencode(bytes).replaceAll('\n', newline),
      uuencode(bytes, ' ').replaceAll('\n', newline),
    ][way],
  }));

function roundTrip(whole: Buffer, files: Buffer[]) {
  const { rest, cuts } = cutOut(whole, files.map(carried));
  expect(joinCuts(rest, cuts, ({ bytes }) => bytes).equals(whole)).toBe(true);
  return rest;
}

test('a file is cut out in any encoding, and goes back exactly', () => {
  fc.assert(
    fc.property(written, ({ bytes, text }) => {
      expect(roundTrip(latin1(`Head\n\n${text}\n--\n`), [bytes]).length).toBeLessThan(256);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('several files, out of order and with damage among them, go back exactly', () => {
  const damage = fc.array(fc.tuple(fc.nat(20_000), fc.constantFrom('', ' ', '\n', '\r', '==')), {
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.array(written, { maxLength: 5 }), damage, (parts, changes) => {
      let whole = parts.map(({ text }) => `--\n\n${text}\n`).join('');
      for (const [at, text] of changes) whole = whole.slice(0, at) + text + whole.slice(at + 1);
      roundTrip(latin1(whole), parts.map(({ bytes }) => bytes).reverse());
    }),
    { seed: 2, numRuns: 80 },
  );
});

test('a file is cut out of uneven lines, and of a container that splits it', () => {
  const bytes = noise('uneven', 40_000);
  const blocks = wrap(bytes.toString('base64'), 4096).split('\n');
  expect(roundTrip(latin1(blocks.map((block) => wrap(block)).join('\n')), [bytes]).length).toBeLessThan(1200);
  expect(roundTrip(latin1(uuencode(bytes, ' ').replace(/ +$/gm, '')), [bytes]).length).toBeLessThan(1200);
  const sectors = [2, 0, 3, 1].map((at) => bytes.subarray(10_000 * at, 10_000 * (at + 1)));
  expect(
    roundTrip(Buffer.concat(sectors.flatMap((each) => [latin1('gap'), each])), [bytes]).length,
  ).toBeLessThan(20);
});

/** The message as it stood in its mbox. */
function restoreFrame(bytes: Buffer, { separator, unquoted, gap = '\n' }: MboxFrame): Buffer {
  const bare = new Set(unquoted);
  let count = 0;
  const text = bytes
    .toString('latin1')
    .replace(/\n>*From /g, (line) => (bare.has(count++) ? line : `\n>${line.slice(1)}`));
  return Buffer.from(separator + text + gap, 'latin1');
}

test('an mbox is put together again from its messages, however it quotes', async () => {
  const line = fc.constantFrom('From here', '>From here', '>>From here', 'plain \xe9', '', '> From');
  const entry = fc
    .tuple(fc.array(line, { maxLength: 6 }), fc.constantFrom('\n', '\r\n'), fc.boolean())
    .map(([lines, newline, hasGap]) =>
      ['From ada Mon Mar  4 10:00:00 2024', 'From: a@example.org', 'Subject: x', '', ...lines, 'end', '']
        .concat(hasGap ? [''] : [])
        .join(newline),
    );
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 4 }), async (entries) => {
      const found = await Array.fromAsync(splitMbox(Readable.from([latin1(entries.join(''))])));
      expect(found.map((each) => each && restoreFrame(each.bytes, each.frame).toString('latin1'))).toEqual(
        entries,
      );
    }),
    { seed: 3 },
  );
});
