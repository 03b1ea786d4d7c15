/** Web of Science's tagged and tab-separated text, and its ways to write dates and references. */
import type { Source } from '../sources/source.ts';
import { dateReadings } from './dates.ts';
import { type Grid, type Row, SAMPLE_ROWS } from './grid.ts';
import { agreedValue } from './readings.ts';
import type { Table } from './table.ts';
import { type Line, textLines } from './text.ts';

/** Under these tags each line is an item of a list; under the others, lines are wrapped text. */
const LISTS = new Set('AU AF BA BF BE CA GP CR C1'.split(' '));

/** Those with a role are columns from the start, though the first records may lack them. */
const MAIN_TAGS = 'UT PT AU AF CA BA TI SO AB CR DI PY PD EA'.split(' ');

export function looksLikeTaggedText(head: string): boolean {
  return /^PT [A-Z] *\n(?:\s*\n)?[A-Z][A-Z\d] /m.test(head.slice(0, 2000)) && /^TI /m.test(head);
}

function numbered(head: string): Line[] {
  return head.split('\n').map((text, at) => ({ number: at + 1, text }));
}

class TaggedRecords {
  readonly #columns: string[];
  #row: Row | undefined;
  #column = 0;

  /** `columns` gains each new tag. */
  constructor(columns: string[]) {
    this.#columns = columns;
  }

  push(lines: Line[]): Row[] {
    const rows: Row[] = [];
    for (const { number, text } of lines) {
      const tag = /^[A-Z][A-Z\d](?=\s|$)/.exec(text)?.[0];
      if (tag === 'PT') {
        rows.push(...this.end());
        this.#row = { number, cells: [] };
      }
      const row = this.#row;
      if (!row) continue;
      if (tag === 'ER') {
        rows.push(row);
        this.#row = undefined;
        continue;
      }
      if (tag)
        this.#column = this.#columns.includes(tag) ? this.#columns.indexOf(tag) : this.#columns.push(tag) - 1;
      const value = text.slice(tag ? 2 : 0).trim();
      if (!value) continue;
      const before = row.cells[this.#column];
      const joint = LISTS.has(this.#columns[this.#column]) ? '; ' : ' ';
      row.cells[this.#column] = before ? before + joint + value : value;
    }
    return rows;
  }

  end(): Row[] {
    const problem = 'The record does not end in a line "ER"; the file may have been cut short.';
    return this.#row ? [{ ...this.#row, problem }] : [];
  }
}

export function taggedTable(source: Source, head: string, encoding?: string): Table {
  const columns = [...MAIN_TAGS];
  const start = new TaggedRecords(columns);
  const sample = start.push(numbered(head)).slice(0, SAMPLE_ROWS);
  return {
    source,
    format: 'Web of Science text',
    typed: true,
    headed: true,
    preamble: 0,
    columns,
    // One record with its references may be longer than the head.
    sample: sample.length > 0 ? sample : start.end().map(({ number, cells }) => ({ number, cells })),
    position: (row) => `line ${row.number}`,
    async *rows() {
      const records = new TaggedRecords(columns);
      for await (const lines of textLines(source, encoding)) yield records.push(lines);
      yield records.end();
    },
  };
}

export function looksLikeTabbedText(head: string): boolean {
  return /^PT\t(?:[A-Z][A-Z\d]\t){3}/.test(head);
}

/** The export quotes nothing, so a title may open a quotation that no cell closes. A spreadsheet quotes whole cells. */
function tabbedRow({ number, text }: Line): Row {
  const cells = text.split('\t').map((padded) => {
    const cell = padded.trim();
    const inner = cell.slice(1, -1);
    const isQuoted = cell.length > 1 && cell === `"${inner}"` && !inner.replaceAll('""', '').includes('"');
    return isQuoted ? inner.replaceAll('""', '"') : cell;
  });
  return { number, cells };
}

export function tabbedGrid(source: Source, head: string, encoding?: string): Grid {
  return {
    format: 'Web of Science TSV',
    typed: false,
    sample: numbered(head).slice(0, SAMPLE_ROWS).map(tabbedRow),
    position: (row) => `line ${row.number}`,
    async *rows() {
      for await (const lines of textLines(source, encoding)) yield lines.map(tabbedRow);
    },
  };
}

/** In lower case. An old DOI may hold brackets and a semicolon, as in `10.1002/(SICI)1-2(1999)5:1<3::AID-X>3.0.CO;2-L`. */
export function citedDois(references: string): string[] {
  const found = references.toLowerCase().match(/\b10\.\d{4,9}\/(?:[^\s;]|;(?=2-))+/g) ?? [];
  const withoutClosing = (doi: string): string => {
    const bare = doi.replace(/[.,]$/, '');
    const isOpened = (open: string, close: string): boolean =>
      bare.split(open).length >= bare.split(close).length;
    return (bare.endsWith(']') && !isOpened('[', ']')) || (bare.endsWith(')') && !isOpened('(', ')'))
      ? bare.slice(0, -1)
      : bare;
  };
  return [...new Set(found.map(withoutClosing))];
}

/** The day within the year is written `MAR 15`, `MAR`, `MAR-APR`, `2021 MAR 15`, `2021-03` or as a season (no month). */
export function issueDate(year: string, within: string): number | undefined {
  if (within.startsWith(`${year}-`)) return agreedValue(dateReadings(within)) ?? issueDate(year, '');
  const [, month = '', day = '1'] = /^(?:\d{4} )?([a-z]{3})(?: (\d\d?)\b)?/i.exec(within) ?? [];
  const exact = month && year ? agreedValue(dateReadings(`${day} ${month} ${year}`)) : undefined;
  return exact ?? agreedValue(dateReadings(year));
}
