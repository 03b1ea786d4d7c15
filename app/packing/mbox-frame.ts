import type { MboxFrame } from '../protocol/originals.ts';

const FROM_LINE = /\n(>?)(>*From )/g;

/** Undoes an mbox's quoting, and tells which lines had none. */
export function unquote(quoted: Buffer): { bytes: Buffer; unquoted?: number[] } {
  if (!quoted.includes('>From ') && !quoted.includes('\nFrom ')) return { bytes: quoted };
  const unquoted: number[] = [];
  let count = 0;
  const text = quoted.toString('latin1').replace(FROM_LINE, (_, quote: string, line: string) => {
    if (!quote) unquoted.push(count);
    count++;
    return `\n${line}`;
  });
  return { bytes: Buffer.from(text, 'latin1'), unquoted: unquoted.length > 0 ? unquoted : undefined };
}

/** The message as it stood in its mbox. */
export function restoreFrame(bytes: Buffer, { separator, unquoted, gap = '\n' }: MboxFrame): Buffer {
  const bare = new Set(unquoted);
  let count = 0;
  const text = bytes
    .toString('latin1')
    .replace(FROM_LINE, (line) => (bare.has(count++) ? line : `\n>${line.slice(1)}`));
  return Buffer.from(separator + text + gap, 'latin1');
}
