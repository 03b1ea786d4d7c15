/** Writes the least of each format that a reader needs. */
import { createHash } from 'node:crypto';
import { CFB } from '@e965/xlsx';
import { extractFile } from '../../../../app/corpus/attachments/extract.ts';
import type { Files } from '../mail/fixtures.ts';

/** Without a name by default, so that only the content can tell the type. */
export function extract(content: string | Buffer, name = 'file') {
  return extractFile({ name, bytes: Buffer.from(content) });
}

export function integers(...values: number[]): Buffer {
  return Buffer.from(new Uint32Array(values).buffer);
}

/** As much of one as tells its size. */
export function png(width: number, height: number): Buffer {
  const bytes = Buffer.alloc(45);
  bytes.write('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  bytes.write('IEND', 37);
  return bytes;
}

export function compound(streams: Files): Buffer {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams))
    CFB.utils.cfb_add(container, name, Buffer.from(content));
  return Buffer.from(CFB.write(container));
}

export function pdfStream(content: string, entries = ''): string {
  return `<</Length ${content.length}${entries}>>\nstream\n${content}\nendstream`;
}

/** `objects` are numbered from 3, and every page has the entries `page`. PDFium rebuilds the table of offsets. */
export function pdf(
  pages: string[],
  { objects = [] as string[], catalog = '', page = '', trailer = '' } = {},
): Buffer {
  const first = 3 + objects.length;
  const font = '/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>';
  const all = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Kids[${pages.map((_, at) => `${first + 2 * at} 0 R`).join(' ')}]/Count ${pages.length}>>`,
    ...objects,
    ...pages.flatMap((content, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${first + 2 * at + 1} 0 R/Resources<<${font}>>${page}>>`,
      pdfStream(content),
    ]),
  ];
  const body = all.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(
    `%PDF-1.4\n${body}trailer\n<</Root 1 0 R/Size ${all.length + 1}${trailer}>>\n%%EOF\n`,
    'latin1',
  );
}

function rc4(key: Buffer, bytes: Buffer): Buffer {
  const state = Array.from({ length: 256 }, (_, at) => at);
  const swap = (a: number, b: number) => ([state[a], state[b]] = [state[b], state[a]]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + state[i] + key[i % key.length]) % 256));
  let [i, j] = [0, 0];
  return Buffer.from(
    bytes.map((byte) => {
      i = (i + 1) % 256;
      swap(i, (j = (j + state[i]) % 256));
      return byte ^ state[(state[i] + state[j]) % 256];
    }),
  );
}

/** One page under 40-bit RC4 that forbids copying. With an empty password, anybody may open it. */
export function encryptedPdf(content: string, password: string): Buffer {
  const md5 = (...parts: Buffer[]) => createHash('md5').update(Buffer.concat(parts)).digest();
  const padding = Buffer.from('28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a', 'hex');
  const owner = Buffer.alloc(32, 7);
  const padded = Buffer.concat([Buffer.from(password), padding], 32);
  const key = md5(padded, owner, integers(-64), Buffer.from('id')).subarray(0, 5);
  const streamKey = md5(key, Buffer.from([5, 0, 0, 0, 0])).subarray(0, 10);
  return pdf([rc4(streamKey, Buffer.from(content)).toString('latin1')], {
    objects: [
      `<</Filter/Standard/V 1/R 2/P -64/O<${owner.toString('hex')}>/U<${rc4(key, padding).toString('hex')}>>>`,
    ],
    trailer: '/Encrypt 3 0 R/ID[(id)(id)]',
  });
}

/** Word 97, with one piece in Windows-1252 and one in UTF-16. `deleted` is a part of the first. */
export function doc(narrow: string, wide: string, { deleted = '', flags = 0, streams = {} } = {}): Buffer {
  const [formatting, text] = [1024, 1536];
  const main = Buffer.alloc(text);
  integers(0x00c1a5ec, 0, flags << 16).copy(main);
  const from = text + narrow.indexOf(deleted);
  Buffer.concat([integers(from, from + deleted.length), Buffer.from([50])]).copy(main, formatting);
  main.set([3, 0x00, 0x08, 1], formatting + 100);
  main[formatting + 511] = 1;
  const piece = (place: number) => Buffer.concat([Buffer.alloc(2), integers(place), Buffer.alloc(2)]);
  const table = Buffer.concat([
    integers(0, 0, formatting / 512),
    Buffer.from([2]),
    integers(28, 0, narrow.length, narrow.length + wide.length),
    piece(0x4000_0000 + 2 * text),
    piece(text + narrow.length),
  ]);
  integers(0, 12).copy(main, 0xfa);
  integers(12, 33).copy(main, 0x1a2);
  const WordDocument = Buffer.concat([main, Buffer.from(narrow, 'latin1'), Buffer.from(wide, 'utf16le')]);
  return compound({ '0Table': table, WordDocument, ...streams });
}

/** A PowerPoint record: a container of records, or an atom. */
export function record(type: number, body: Buffer | Buffer[]): Buffer {
  const bytes = Buffer.concat([body].flat());
  return Buffer.concat([integers((type << 16) | (Array.isArray(body) ? 0xf : 0), bytes.length), bytes]);
}
