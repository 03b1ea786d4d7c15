import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import { decodeHTML } from 'entities';
import { getEncoding } from 'encoding-sniffer';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { MAX_FILE_CHARACTERS } from '../../../protocol/limits.ts';
import { decodeText, isLegacyCharset } from '../../mail/charsets.ts';
import { unmarkedUtf16 } from '../file-type.ts';
import type { Reading } from './reading.ts';

/** No encoding takes more for one unit of a string. */
const MOST_BYTES = 4 * (MAX_FILE_CHARACTERS + 1);
/** The sniffer's answer where a file names no encoding. */
const UNNAMED = 'x-user-defined';

/** chardet's, out of 100. Below it, it cannot tell one script from another. */
const LEAST_CONFIDENCE = 30;
const SAMPLE_BYTES = 65_536;
const UNKNOWN_ENCODING = 'It names no encoding, and none could be told, so its text may be garbled.';

type Decoded = Reading & { text: string };

/** By its byte order mark or its markup, as UTF-8 if it can be, or as its message says. */
export function decodeFile(bytes: Buffer, charset = '', isMarkup = false): Decoded {
  const named = getEncoding(isMarkup ? bytes : bytes.subarray(0, 3), {
    defaultEncoding: UNNAMED,
    maxBytes: 8192,
  });
  const own = unmarkedUtf16(bytes) ?? (named === UNNAMED ? undefined : named);
  if (own) return { text: decodeText(bytes, own) };
  if (isUtf8(bytes)) return { text: decodeText(bytes, isAscii(bytes) ? charset : '') };
  return isLegacyCharset(charset) ? { text: decodeText(bytes, charset) } : decodeUnnamed(bytes);
}

/** Accented letters stand alone or in pairs, and other scripts in runs. */
function decodeUnnamed(bytes: Buffer): Decoded {
  const start = Math.max(0, bytes.toString('latin1').search(/[\x80-\xff]/) - 100);
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const count = (pattern: RegExp): number => sample.toString('latin1').match(pattern)?.join('').length ?? 0;
  if (2 * count(/[\x80-\xff]{3,}/g) <= count(/[\x80-\xff]+/g)) return { text: decodeText(bytes) };
  const best = analyse(sample).at(0);
  return best && best.confidence >= LEAST_CONFIDENCE
    ? { text: decodeText(bytes, best.name), reason: `It names no encoding, and was read as ${best.name}.` }
    : { text: decodeText(bytes), outcome: 'failed', reason: UNKNOWN_ENCODING };
}

export function readText(bytes: Buffer, _type: string, { charset }: NamedFile): Reading {
  return decodeFile(bytes.subarray(0, MOST_BYTES), charset);
}

export async function readMarkup(bytes: Buffer, type: string, { charset }: NamedFile): Promise<Reading> {
  const decoded = decodeFile(bytes, charset, true);
  return { ...decoded, ...(await markupText(decoded.text, type)) };
}

async function markupText(markup: string, type: string): Promise<Reading> {
  if (type === 'xml' && /<w:(?:wordDocument|document)\s/.test(markup))
    return { text: (await import('./open-xml.ts')).wordXmlText(markup) };
  if (type === 'xml') return { text: xmlWords(markup) };
  const { htmlToText } = await import('../../mail/html.ts');
  const head = markup.slice(0, 16_384);
  return {
    text: htmlToText(markup),
    title: decodeHTML(/<title[^<>]*>([^<]*)/i.exec(head)?.[1] ?? ''),
    author: decodeHTML(/<meta name="?author"? content="([^"]*)/i.exec(head)?.[1] ?? ''),
  };
}

/** XML of any kind: its text, and the values of its attributes, where many programs keep their data. */
export function xmlWords(xml: string): string {
  return decodeHTML(
    xml.replace(/<!\[CDATA\[|\]\]>|<[^<>]*>/g, (tag) => {
      const values = tag.startsWith('<?') ? [] : [...tag.matchAll(/\s(?!xmlns)[\w:.-]+=("[^"]*"|'[^']*')/g)];
      return `${values.map(([, value]) => ` ${value.slice(1, -1)}`).join('')}\n`;
    }),
  ).replace(/\n\s+/g, '\n');
}
