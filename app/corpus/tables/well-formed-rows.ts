// Rows that keep to RFC 4180 are split here, several times faster than by the CSV parser.

/** Visits the rows before the first that is incomplete or has a quote out of place, and returns where that starts. */
export function splitWellFormed(
  text: string,
  separator: string,
  visit: (cells: string[], lines: number) => void,
): number {
  let start = 0;
  for (let lineEnd = text.indexOf('\n'); lineEnd >= 0; lineEnd = text.indexOf('\n', start)) {
    const line = text.slice(start, lineEnd);
    const row = line.includes('"')
      ? quotedRowAt(text, start, separator)
      : { cells: line.split(separator), end: lineEnd };
    if (!row) break;
    visit(row.cells, row.end === lineEnd ? 1 : text.slice(start, row.end).split('\n').length);
    start = row.end + 1;
  }
  return start;
}

/** `end` is the place of its line feed. */
function quotedRowAt(
  text: string,
  start: number,
  separator: string,
): { cells: string[]; end: number } | undefined {
  const cells: string[] = [];
  for (let at = start; ;) {
    const isQuoted = text[at] === '"';
    const end = isQuoted ? endOfQuoted(text, at) : endOfPlain(text, at, separator);
    if (text[end] !== separator && text[end] !== '\n') return undefined;
    cells.push(isQuoted ? text.slice(at + 1, end - 1).replaceAll('""', '"') : text.slice(at, end));
    if (text[end] === '\n') return { cells, end };
    at = end + 1;
  }
}

function endOfQuoted(text: string, start: number): number {
  let quote = text.indexOf('"', start + 1);
  while (quote >= 0 && text[quote + 1] === '"') quote = text.indexOf('"', quote + 2);
  return quote < 0 ? text.length : quote + 1;
}

function endOfPlain(text: string, start: number, separator: string): number {
  let at = start;
  while (at < text.length && text[at] !== separator && text[at] !== '\n' && text[at] !== '"') at++;
  return at;
}
