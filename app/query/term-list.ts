// A list of search terms as it is sent: one query a line, often numbered or bulleted.

import type { Span } from '../protocol/documents.ts';
import { SkeinError } from '../protocol/errors.ts';
import { MAX_TERM_LIST_CHARACTERS, MAX_TERMS } from '../protocol/limits.ts';
import { formatCount } from '../wording/format.ts';

/** The span is the query's place in the list. */
export interface ListedTerm extends Span {
  line: number;
  query: string;
}

const LINE = /([^\r\n\v\f\u0085\u2028\u2029]*)(?:\r\n|.|$)/gs;
const BLANK = String.raw`[\s\u200b-\u200f\u2060]`;
/** Word's own bullets are private characters of the Symbol and Wingdings fonts. */
const INDENT_AND_BULLET = new RegExp(
  String.raw`^${BLANK}*(?:(?:[•·▪▫◦‣⁃●○■□◆❖➢➤►✓✔☐\uf020-\uf0ff]|[-–—*+](?=\s|$)|[o§](?=\t| {2}))${BLANK}*)?`,
);
/** As at the end of each clause of a letter. */
const ENDING = new RegExp(String.raw`(?<!${BLANK})(?:[;,](?: and| or)?)?${BLANK}*$`);
/** A spreadsheet saves a cell that holds quotation marks so. */
const QUOTED_CELL = /^"(?=.*"")(?:[^"]|"")*"$/;

/** No query begins so. */
const SURE_NUMBER =
  /^(?:(?:\d{1,3}(?:\.\d{1,3})*\.|(?:\d{1,3}|[a-z]|[ivx]+)\))(?=\s+\S|["“(])|\((?:\d{1,3}|[a-z]|[ivx]+)\)(?=\s+(?!(?:or|and|not|w\/\d+|pre\/\d+)\s)\S)|(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]+)[.)]?(?=\t+\S))\s*/i;

const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];

/** `5 year plan` and `J. Smith` are terms, so these count as numbering only in lines that count up from the first. */
const NUMBERINGS: [pattern: RegExp, nth: (ordinal: number) => string][] = [
  [/^(\d+)(?:[.):](?!\d)|\s+[-–—](?=\s)|(?=\s+\S))\s*/, String],
  [/^\d+\.(\d+)(?=\s+\S)\s*/, String],
  [/^([a-z])\.(?=\s|$)\s*/i, (ordinal) => String.fromCharCode(96 + ordinal)],
  [/^([ivx]+)\.(?=\s|$)\s*/i, (ordinal) => 'x'.repeat(ordinal / 10) + ROMAN_UNITS[ordinal % 10]],
];

/** For each line, how many of its first characters are its number. */
function numberLengths(lines: string[]): number[] {
  const lengths = lines.map((line) => SURE_NUMBER.exec(line)?.[0].length ?? 0);
  for (const [pattern, nth] of NUMBERINGS) {
    const runs: { at: number; length: number }[][] = [];
    lines.forEach((line, at) => {
      const match = pattern.exec(line);
      if (!match) return;
      const [number, run] = [match[1].toLowerCase(), runs.at(-1)];
      if (run && number === nth(run.length + 1)) run.push({ at, length: match[0].length });
      else if (number === nth(1)) runs.push([{ at, length: match[0].length }]);
    });
    const numbered = lines.filter((line) => pattern.test(line)).length;
    // Two among many lines, as `1 million` and `2 million`, count up by chance.
    const isList = numbered > lines.filter(Boolean).length / 2;
    for (const run of runs.filter(({ length }) => length > 1))
      for (const { at, length } of run)
        if (isList || /[.):]/.test(lines[at].slice(0, length))) lengths[at] ||= length;
  }
  return lengths;
}

export function readTermList(text: string): ListedTerm[] {
  if (text.length > MAX_TERM_LIST_CHARACTERS)
    throw new SkeinError(
      'limit',
      `A list of terms can have at most ${formatCount(MAX_TERM_LIST_CHARACTERS, 'character')}.`,
    );
  const lines = [...text.matchAll(LINE)].map(({ 1: line, index }) => {
    const indent = INDENT_AND_BULLET.exec(line)?.[0].length ?? 0;
    return { start: index + indent, content: line.slice(indent).replace(ENDING, '') };
  });
  const numbers = numberLengths(lines.map(({ content }) => content));
  const terms = lines.flatMap(({ start, content }, at) => {
    const written = content.slice(numbers[at]);
    const query = QUOTED_CELL.test(written) ? written.slice(1, -1).replaceAll('""', '"') : written;
    return query === ''
      ? []
      : { line: at + 1, query, start: start + numbers[at], end: start + content.length };
  });
  if (terms.length > MAX_TERMS)
    throw new SkeinError('limit', `A list can have at most ${formatCount(MAX_TERMS, 'term')}.`);
  return terms;
}
