import type { Flags } from './options.ts';

/** Corpus text must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

/** Writes a command's result: as one JSON value, or for people. */
export function print<Value>(flags: Flags, value: Value, describe: (value: Value) => string): void {
  process.stdout.write(`${flags.json ? JSON.stringify(value) : printable(describe(value))}\n`);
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
