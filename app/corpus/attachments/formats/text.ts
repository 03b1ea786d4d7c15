import { decodeHTML } from 'entities';
import { getEncoding } from 'encoding-sniffer';
import { MAX_FILE_CHARACTERS } from '../../../protocol/limits.ts';
import { decodeText } from '../../mail/charsets.ts';
import { unmarkedUtf16 } from '../file-type.ts';
import type { Reading } from './reading.ts';

/** No encoding takes more for one unit of a string. */
const MOST_BYTES = 4 * (MAX_FILE_CHARACTERS + 1);
/** The sniffer's answer where a file names no encoding. */
const UNNAMED = 'x-user-defined';

/** By its byte order mark or its markup, and otherwise as the body of a message that names no character set. */
export function decodeFile(bytes: Buffer, isMarkup = false): string {
  const named = getEncoding(isMarkup ? bytes : bytes.subarray(0, 3), {
    defaultEncoding: UNNAMED,
    maxBytes: 8192,
  });
  return decodeText(bytes, unmarkedUtf16(bytes) ?? (named === UNNAMED ? '' : named));
}

export function readText(bytes: Buffer): Reading {
  return { text: decodeFile(bytes.subarray(0, MOST_BYTES)) };
}

export async function readMarkup(bytes: Buffer, type: string): Promise<Reading> {
  const markup = decodeFile(bytes, true);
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
