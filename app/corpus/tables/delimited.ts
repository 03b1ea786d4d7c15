import { CsvError, parse, type Options } from 'csv-parse/sync';
import { MAX_TABLE_ROW_BYTES } from '../../protocol/limits.ts';
import { megabytes } from '../sources/faults.ts';
import type { Row } from './grid.ts';
import { splitWellFormed } from './well-formed-rows.ts';

/** A space stands for any run of blanks, as in an edge list. */
export type Separator = ',' | '\t' | ';' | '|' | ' ';

const LINE_FEED = 10;

const TOO_LARGE = `The row is larger than the limit of ${megabytes(MAX_TABLE_ROW_BYTES)}.`;

function isTooLarge(cells: string[]): boolean {
  let units = cells.length;
  for (const cell of cells) units += cell.length;
  // No unit of a string takes more than three bytes.
  return 3 * units > MAX_TABLE_ROW_BYTES && Buffer.byteLength(cells.join()) > MAX_TABLE_ROW_BYTES;
}

function unwrap(cell: string): string {
  return cell.length > 1 && cell.startsWith('"') && cell.endsWith('"') ? cell.slice(1, -1) : cell;
}

/** A link with its attributes, as networkx writes it: `1 2 {'weight': 2.5}`. */
export const ATTRIBUTED_LINK = /^([^\s,;]+ [^\s,;]+) \{.*\}$/;

function withPlainWeight(line: string): string {
  const ends = ATTRIBUTED_LINK.exec(line)?.[1];
  return ends ? `${ends} ${/'weight': ([^,}]+)/.exec(line)?.[1] ?? 1}` : line;
}

/**
 * Splits delimited text into rows. A CSV parser stops at a stray quote, or runs on to the next one and takes
 * whole rows for a cell. This one reports the line and starts again below it.
 */
export class RowSplitter {
  readonly #separator: Separator;
  readonly #options: Options;
  #pending = '';
  #retryAt = 0;
  #line = 1;
  #suspect = false;

  constructor(separator: Separator) {
    this.#separator = separator;
    this.#options = { delimiter: separator, record_delimiter: '\n', trim: true, relax_column_count: true };
  }

  /** Takes whole lines, and gives the rows that they complete. */
  push(block: string): Row[] {
    this.#pending += block;
    return this.#pending.length < this.#retryAt ? [] : this.#drain(false);
  }

  end(): Row[] {
    return this.#drain(true);
  }

  #drain(last: boolean): Row[] {
    const text = this.#pending;
    this.#pending = '';
    this.#retryAt = 0;
    if (this.#separator === ' ') return this.#splitAtBlanks(text);

    const rows: Row[] = [];
    const end = splitWellFormed(text, this.#separator, (cells, lines) => rows.push(this.#row(cells, lines)));
    let bytes = Buffer.from(text.slice(end));
    while (bytes.length > 0) {
      const { consumed, unclosed } = this.#parseSound(bytes, rows);
      bytes = bytes.subarray(consumed);
      if (bytes.length === 0) break;
      if (unclosed && !last && bytes.length < MAX_TABLE_ROW_BYTES) {
        this.#pending = bytes.toString();
        // Waiting for twice the text keeps the parsing of a long cell linear.
        this.#retryAt = 2 * this.#pending.length;
        break;
      }
      const end = bytes.indexOf(LINE_FEED) + 1 || bytes.length;
      const row = this.#salvage(bytes.toString('utf8', 0, end));
      const isOpenTooLong = unclosed && row.problem && bytes.length > MAX_TABLE_ROW_BYTES;
      rows.push(
        isOpenTooLong ? { ...row, problem: `${TOO_LARGE} It may have a stray quotation mark.` } : row,
      );
      bytes = bytes.subarray(end);
    }
    return rows;
  }

  #splitAtBlanks(text: string): Row[] {
    const lines = text.split('\n');
    if (lines.at(-1) === '') lines.pop();
    return lines.map((line) => this.#row((withPlainWeight(line).match(/"[^"]*"|\S+/g) ?? []).map(unwrap), 1));
  }

  /** Adds the rows before the first fault. */
  #parseSound(bytes: Buffer, rows: Row[]): { consumed: number; unclosed: boolean } {
    let consumed = 0;
    let lines = 0;
    try {
      parse(bytes, {
        ...this.#options,
        on_record: (cells, context) => {
          rows.push(this.#row(cells, context.lines - lines));
          ({ bytes: consumed, lines } = context);
          return null;
        },
      });
      return { consumed: bytes.length, unclosed: false };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      return { consumed, unclosed: error.code === 'CSV_QUOTE_NOT_CLOSED' };
    }
  }

  /** Reads one line whose quotes break the rules, as in `a 5" disk`. */
  #salvage(line: string): Row {
    try {
      return this.#row(parse(line, { ...this.#options, trim: false, ltrim: true, relax_quotes: true })[0], 1);
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const row = this.#row(line.split(this.#separator), 1);
      this.#suspect = true;
      // Many programs write tab-separated text with no quoting at all.
      if (this.#separator === '\t') return row;
      return { ...row, problem: 'A quotation mark opens a cell and is not closed at its end.' };
    }
  }

  #row(cells: string[], lines: number): Row {
    const row = { number: this.#line, cells: cells.map((cell) => cell.trim()), suspect: this.#suspect };
    this.#line += lines;
    return isTooLarge(cells) ? { ...row, problem: TOO_LARGE } : row;
  }
}

export async function* delimitedRows(
  blocks: AsyncIterable<string>,
  separator: Separator,
): AsyncGenerator<Row[]> {
  const splitter = new RowSplitter(separator);
  for await (const block of blocks) yield splitter.push(block);
  yield splitter.end();
}
