import type { Span } from '../protocol/documents.ts';
import { UNFINISHED_NOTICE } from '../protocol/ledger.ts';
import type { Flags } from './options.ts';

/** Corpus text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

const CONTEXT_CHARACTERS = 35;

/** The text around a place, and carets under it. */
export function pointAt(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
  const rest = text.slice(start, start + CONTEXT_CHARACTERS);
  const carets = '^'.repeat(Math.min(end - start, rest.length));
  return `  ${printable((before + rest).replaceAll('\n', ' '))}\n  ${' '.repeat(before.length)}${carets}`;
}

/** A result from a project in which an import is unfinished says so. */
export interface Marked {
  unfinished?: boolean;
}

/** Writes a command's result: as one JSON value, or for people. */
export function print<Value extends object>(
  flags: Flags,
  value: Value & Marked,
  describe: (value: Value) => string,
): void {
  const notice = value.unfinished ? `\n\n${UNFINISHED_NOTICE}` : '';
  process.stdout.write(`${flags.json ? JSON.stringify(value) : printable(describe(value)) + notice}\n`);
}

/** Aligned columns under a heading; numbers stand on the right. */
export function formatTable(heading: string[], rows: (string | number)[][]): string {
  const cells = [heading, ...rows].map((row) => row.map((cell) => String(cell).replaceAll('\n', ' ')));
  const widths = heading.map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  const align = (cell: string, column: number): string =>
    typeof rows.at(0)?.[column] === 'number' ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return cells.map((row) => row.map(align).join('  ').trimEnd()).join('\n');
}
