import type { Entry, Origin } from '../../protocol/records.ts';
import type { Source } from '../sources/source.ts';
import { cellAt } from './columns.ts';
import type { Grid, Row } from './grid.ts';
import { isComment, isFiller, type Layout } from './header.ts';
import type { Setting, SkeinError } from '../../protocol/errors.ts';

/** A grid whose columns are known, and whose rows are all data. */
export interface Table extends Grid {
  source: Source;
  /** In JSON, these grow as later records bring new keys. */
  columns: string[];
  headed: boolean;
  /** How many rows of titles or export details stand above the header. */
  preamble: number;
  /** In JSON, the keys of further lists of records beside the one that is read. */
  unreadLists?: Set<string>;
  /** Why its text cannot be decoded. The columns and the sample are then garbled. */
  encodingFault?: SkeinError;
}

export function tableOf(source: Source, grid: Grid, layout: Layout): Table {
  const { columns, headed, start, commented } = layout;
  const width = columns.length;
  // Files that were joined end to end repeat the header.
  const repeatsHeader = ({ cells }: Row): boolean =>
    headed && width > 1 && cells.length === width && cells.every((cell, index) => cell === columns[index]);
  // A row that fits the table and starts like `#kiln` holds a hashtag.
  const isRemark = (row: Row): boolean => {
    if (width === 1 || !isComment(row)) return false;
    return commented
      ? row.cells.length !== width || /^[#%]+(?:\s|$)/.test(row.cells[0])
      : row.cells.length === 1;
  };
  const isData = (row: Row): boolean =>
    row.number >= start && !isFiller(row) && !isRemark(row) && !repeatsHeader(row);

  const checked = (row: Row): Row => {
    const { length } = row.cells;
    if (length === width || row.problem || grid.typed) return row;
    const misfit = length > width ? row.cells.slice(width).some(Boolean) : length === 1 || row.suspect;
    if (!misfit) return row;
    const cells = length === 1 ? '1 cell' : `${length} cells`;
    return {
      ...row,
      problem: `The row has ${cells} where the table has ${width}; check its separators and quotes.`,
    };
  };

  return {
    ...grid,
    source,
    columns,
    headed,
    preamble: grid.sample.filter((row) => row.number < start - 1 && !isFiller(row) && !isComment(row)).length,
    sample: grid.sample.filter(isData).map(checked),
    async *rows() {
      for await (const batch of grid.rows()) yield batch.filter(isData).map(checked);
    },
  };
}

/** An id or a number with a line end in it comes from two stray quotes, which enclose other rows. */
export function withOneLineCells(table: Table, columns: (number | undefined)[]): Table {
  const checked = (row: Row): Row => {
    const lines = columns
      .map((column) => cellAt(row.cells, column))
      .find((cell) => cell.includes('\n'))
      ?.split('\n');
    return lines
      ? { ...row, problem: `A cell runs over ${lines.length} lines; look for a stray quotation mark.` }
      : row;
  };
  return {
    ...table,
    async *rows() {
      for await (const batch of table.rows()) yield batch.map(checked);
    },
  };
}

export function originOf(table: Table, row: Row): Origin {
  return { source: table.source.path, position: table.position(row) };
}

export function failure(table: Table, row: Row, reason: string): Entry {
  return { type: 'failed', origin: originOf(table, row), reason };
}

export function notice(table: Table, message: string, settings?: Setting[]): Entry {
  return {
    type: 'notice',
    source: table.source.path,
    message: table.sheet ? `${table.sheet}: ${message}` : message,
    ...(settings && { settings }),
  };
}

/** Counts the rows that share a flaw, so that one notice can speak for them all. */
export class Flaws {
  readonly #table: Table;
  readonly #seen = new Map<string, { count: number; first: string; settings?: Setting[] }>();

  constructor(table: Table) {
    this.#table = table;
  }

  add(row: Row, flaw: string, settings?: Setting[]): void {
    const seen = this.#seen.get(flaw);
    if (seen) seen.count++;
    else this.#seen.set(flaw, { count: 1, first: this.#table.position(row), settings });
  }

  notices(): Entry[] {
    return [...this.#seen].map(([flaw, { count, first, settings }]) =>
      notice(this.#table, `${flaw} (${count === 1 ? first : `${count} rows, from ${first}`}).`, settings),
    );
  }
}

/** Whether an id is the caption of a spreadsheet's row of totals. */
export function isTotal(id: string): boolean {
  return /^(?:grand )?totals?:?$/i.test(id);
}
