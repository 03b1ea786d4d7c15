import { decompressRTF } from '@kenjiuno/decompressrtf';
import { deEncapsulateSync } from 'rtf-stream-parser';
import { decodeText } from '../charsets.ts';
import type { Body } from '../message.ts';

/** A body that Outlook keeps only as RTF, which may wrap the HTML or the plain text that was sent. */
export function readCompressedRtf(compressed: Buffer): Body {
  // The library asks for an array, but only indexes it.
  return readRtf(Buffer.from(decompressRTF(compressed as unknown as number[])));
}

export function readRtf(bytes: Buffer): Body {
  const rtf = bytes.toString('latin1');
  if (!rtf.startsWith('{\\rtf1')) return { text: '' };
  const isWrapper = /\\from(html1|text)/.test(rtf.slice(0, 200));
  const { mode, text } = deEncapsulateSync(Buffer.from(isWrapper ? rtf : asWrappedText(rtf), 'latin1'), {
    decode: (bytes, encoding) => decodeText(bytes, encoding),
    replaceSymbolFontChars: true,
    warn: () => undefined,
  });
  const body = text.toString().replaceAll('\0', '').replaceAll('\r\n', '\n');
  return mode === 'html' ? { text: '', html: body } : { text: body };
}

/** The library reads only wrappers, so native RTF is dressed as one, with what is not text marked to be ignored. */
function asWrappedText(rtf: string): string {
  return rtf
    .replace('{\\rtf1', '{\\rtf1\\fromtext')
    .replace(/\{(?=\\(?:pict|info|object|stylesheet|header|footer)\b)/g, '{\\*')
    .replace(/\\(\\|(?:cell|row)\b)/g, (word) => TABLE_MARKS[word] ?? word);
}

const TABLE_MARKS: Record<string, string> = { '\\cell': '\\tab', '\\row': '\\par' };
