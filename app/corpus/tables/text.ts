import { pipeline } from 'node:stream';
import { DecodeStream, decodeBuffer } from 'encoding-sniffer';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_TABLE_LINE_CHARACTERS } from '../../protocol/limits.ts';
import type { Source } from '../sources/source.ts';

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function headText(source: Source, encoding = 'utf-8'): string {
  return withLineFeeds(decodeBuffer(source.head, { transportLayerEncodingLabel: encoding }));
}

/** The text in blocks of whole lines, each of which ends in a line feed. */
export async function* textBlocks(source: Source, encoding = 'utf-8'): AsyncGenerator<string> {
  const decoder = new DecodeStream({ transportLayerEncodingLabel: encoding });
  // A failure of the source destroys the decoder, and so reaches the loop.
  const chunks: AsyncIterable<string> = pipeline(source.open(), decoder, () => undefined);
  let rest = '';
  for await (const chunk of chunks) {
    // A carriage return at the very end may be half of a line end.
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.slice(0, -1).lastIndexOf('\r')) + 1;
    if (end > 0) {
      yield withLineFeeds(rest + chunk.slice(0, end));
      rest = '';
    }
    rest += chunk.slice(end);
    if (rest.length > MAX_TABLE_LINE_CHARACTERS) {
      throw new SkeinError(
        'limit',
        `A line is longer than the limit of ${MAX_TABLE_LINE_CHARACTERS} characters.`,
      );
    }
  }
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
