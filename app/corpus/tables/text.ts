import { TextDecoder } from '@exodus/bytes/encoding.js';
import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_TABLE_LINE_CHARACTERS } from '../../protocol/limits.ts';
import type { Source } from '../sources/source.ts';

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function headText(source: Source, encoding = 'utf-8'): string {
  return withLineFeeds(decodeBuffer(source.head, { transportLayerEncodingLabel: encoding }));
}

/** Decodes piece by piece, and throws rather than garble. A call without bytes ends the text. */
function strictDecoder({ head }: Source, encoding: string): (bytes?: Buffer) => string {
  const name = getEncoding(head, { transportLayerEncodingLabel: encoding });
  const decoder = new TextDecoder(name, { fatal: true });
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (error) {
      throw new SkeinError(
        'input',
        `The file is not valid ${name} text. Give its encoding, such as windows-1252 or shift_jis, or save it as UTF-8.`,
        { cause: error, settings: [{ name: 'encoding' }] },
      );
    }
  };
}

/** Why the head of the file cannot be decoded, if so. */
export function encodingFault(source: Source, encoding = 'utf-8'): SkeinError | undefined {
  try {
    strictDecoder(source, encoding)(source.head);
    return undefined;
  } catch (error) {
    if (error instanceof SkeinError) return error;
    throw error;
  }
}

/** The text in blocks of whole lines, each of which ends in a line feed. */
export async function* textBlocks(source: Source, encoding = 'utf-8'): AsyncGenerator<string> {
  const decode = strictDecoder(source, encoding);
  let rest = '';
  for await (const bytes of source.open()) {
    const chunk = decode(bytes as Buffer);
    // A carriage return at the very end may be half of a line end.
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.slice(0, -1).lastIndexOf('\r')) + 1;
    if (rest.length + (end > 0 ? chunk.search(/[\r\n]/) : chunk.length) > MAX_TABLE_LINE_CHARACTERS) {
      throw new SkeinError(
        'limit',
        `A line is longer than the limit of ${MAX_TABLE_LINE_CHARACTERS} characters.`,
      );
    }
    if (end > 0) {
      yield withLineFeeds(rest + chunk.slice(0, end));
      rest = '';
    }
    rest += chunk.slice(end);
  }
  rest += decode();
  if (rest) yield withLineFeeds(`${rest}\n`);
}

export interface Line {
  number: number;
  text: string;
}

export async function* textLines(source: Source, encoding?: string): AsyncGenerator<Line[]> {
  let number = 0;
  for await (const block of textBlocks(source, encoding)) {
    yield block
      .slice(0, -1)
      .split('\n')
      .map((text) => ({ number: ++number, text }));
  }
}
