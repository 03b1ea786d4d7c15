// A run is a stretch of an encoded file as it stands in a message. Stored cuts depend on every byte that this writes.

import type { Cut, PartEncoding, Run } from '../protocol/originals.ts';

export const UUENCODED_LINE = 61;
const UUENCODED_LINE_BYTES = 45;

/** With no line ends. Of a uuencoded file only the full lines, since programs pad the last in different ways. */
export function encode(bytes: Buffer, encoding: PartEncoding): Buffer {
  if (encoding === 'raw') return bytes;
  if (encoding === 'base64') return Buffer.from(bytes.toString('base64'), 'latin1');
  const zero = encoding === 'uuencode' ? 0x60 : 0x20;
  const lines = Math.floor(bytes.length / UUENCODED_LINE_BYTES);
  const encoded = Buffer.alloc(UUENCODED_LINE * lines, 'M');
  for (let group = 0; group < 15 * lines; group++) {
    const bits = bytes.readUIntBE(3 * group, 3);
    const at = 4 * group + Math.floor(group / 15) + 1;
    for (let place = 0; place < 4; place++) {
      const six = (bits >> (18 - 6 * place)) & 0x3f;
      encoded[at + place] = six === 0 ? zero : 0x20 + six;
    }
  }
  return encoded;
}

/** The bytes that it takes up in the message. */
export function lengthOf([, from, to, width, newline]: Run): number {
  return to - from + (Math.ceil((to - from) / width) - 1) * newline;
}

/** Puts the files back into what was left of the bytes. */
export function joinCuts<File>(rest: Buffer, cuts: Cut<File>[], read: (file: File) => Buffer): Buffer {
  const runs = cuts.flatMap((cut) => cut.runs).sort(([first], [second]) => first - second);
  const whole = Buffer.alloc(runs.reduce((sum, run) => sum + lengthOf(run), rest.length));
  let [written, taken] = [0, 0];
  for (const run of runs) {
    taken += rest.copy(whole, written, taken, taken + run[0] - written);
    written = run[0] + lengthOf(run);
  }
  rest.copy(whole, written, taken);
  for (const cut of cuts) {
    const encoded = encode(read(cut.file), cut.encoding);
    for (const run of cut.runs) writeRun(whole, encoded, run);
  }
  return whole;
}

function writeRun(whole: Buffer, encoded: Buffer, [start, from, to, width, newline]: Run): void {
  for (let [at, line] = [start, from]; line < to; line += width) {
    if (line > from && newline === 2) whole[at++] = 0x0d;
    if (line > from) whole[at++] = 0x0a;
    at += encoded.copy(whole, at, line, Math.min(to, line + width));
  }
}
