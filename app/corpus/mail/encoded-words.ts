import { decodeText, type OnGuess } from './charsets.ts';

const WORD = /=\?([^?\s]+)\?([qb])\?([^?]*)\?=/gi;
const RUN = new RegExp(`${WORD.source}(?:\\s*${WORD.source})*`, 'gi');
/** With the `@` that makes it part of an address, where it is left alone. */
const WHOLE_RUN = new RegExp(`${RUN.source}@?`, 'gi');

/** RFC 2047. The bytes of neighbouring words are decoded together, since senders split characters between them. */
export function decodeWords(value: string, onGuess?: OnGuess): string {
  if (!value.includes('=?')) return value;
  return value.replace(RUN, (run) => {
    const groups: { charset: string; words: Buffer[] }[] = [];
    for (const [, label, encoding, text] of run.matchAll(WORD)) {
      const charset = label.split('*')[0].toLowerCase();
      if (groups.at(-1)?.charset !== charset) groups.push({ charset, words: [] });
      groups.at(-1)?.words.push(bytesOf(encoding, text));
    }
    const decoded = groups.map(({ charset, words }) => {
      const joined = decodeText(Buffer.concat(words), charset, onGuess);
      // Words in a set with shifts or byte order marks each start afresh.
      if (!joined.includes('\ufffd') && !/utf-?(7|16)/.test(charset)) return joined;
      const apart = words.map((word) => decodeText(word, charset)).join('');
      return apart.split('\ufffd').length <= joined.split('\ufffd').length ? apart : joined;
    });
    return decoded.join('').replace(/[\r\n]+/g, ' ');
  });
}

function bytesOf(encoding: string, text: string): Buffer {
  if (encoding.toLowerCase() === 'b') return Buffer.from(text, 'base64');
  const unquoted = Buffer.from(text.replace(/=\s+(?=[0-9a-f])/gi, '=').replace(/[_\s]/g, ' '))
    .toString('latin1')
    .replace(/=([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(unquoted, 'latin1');
}

/**
 * The same words in UTF-8 and base64, which an address parser can decode and in which it finds no comma.
 * They cannot be left decoded, or a name could pass for an address.
 */
export function recodeWords(value: string): string {
  if (!value.includes('=?')) return value;
  return value.replace(WHOLE_RUN, (run) =>
    run.endsWith('@') ? run : `=?utf-8?B?${Buffer.from(decodeWords(run)).toString('base64')}?=`,
  );
}
