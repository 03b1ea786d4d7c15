import type { Row } from './grid.ts';

/** The header is looked for among this many rows. */
const HEADER_ROWS = 40;

export interface Layout {
  /** `1`, `2`… where the table has no header. */
  columns: string[];
  headed: boolean;
  /** The number of the first row that may hold data. */
  start: number;
  /** Lines that begin with `#` or `%` are comments, as in SNAP's files. */
  commented: boolean;
  /** How many of the columns have a known name. */
  known: number;
  /** The share of the sample's rows that have the usual number of cells. */
  regularity: number;
}

function filled(cells: string[]): number {
  return cells.filter(Boolean).length;
}

/** An empty row, Excel's `sep=` line, or the code fence around a pasted table. */
export function isFiller({ cells }: Row): boolean {
  return !cells.some(Boolean) || (/^(?:```\w*|sep=.?)$/.test(cells[0]) && filled(cells) === 1);
}

export function isComment({ cells }: Row): boolean {
  return cells[0]?.startsWith('#') || cells[0]?.startsWith('%');
}

/** The commonest width, and of equally common ones the widest. */
function usualWidth(rows: Row[]): number {
  const groups = [...Map.groupBy(rows, (row) => row.cells.length)];
  return groups.sort(([a, aRows], [b, bRows]) => bRows.length - aRows.length || b - a)[0]?.[0] ?? 0;
}

function shareOfWidth(rows: Row[], width: number): number {
  return rows.filter((row) => row.cells.length === width).length / (rows.length || 1);
}

/** `# source target` has a cell too many when blanks separate; Lens calls a real column `#`. */
function headerCells(row: Row, width: number): string[] {
  const cells =
    isComment(row) && row.cells[0].length === 1 && row.cells.findLastIndex(Boolean) >= width
      ? row.cells.slice(1)
      : row.cells;
  return cells.map((cell, index) => cell || `column ${index + 1}`);
}

function isUnknownHeader(first: Row, second: Row | undefined, known: number): boolean {
  if (first.cells.some((cell) => /^[\d.,-]+$/.test(cell))) return false;
  if (known > 0) return true;
  const [head, next] = [first, second].map((row) => row?.cells ?? []);
  return head.some((cell, index) => !/\d/.test(cell) && /\d/.test(next[index] ?? ''));
}

/** Whether the rows start with rising whole numbers, as pandas and R number them. */
function areNumbered(rows: Row[]): boolean {
  const numbers = rows.map(({ cells }) => (/^\d+$/.test(cells[0]) ? Number(cells[0]) : NaN));
  return numbers.length > 0 && numbers.every((number, at) => number > (numbers[at - 1] ?? -1));
}

/** A data frame's header, which has no name for the row numbers: `,0,1` from pandas, or `V1 V2` from R. */
function frameHeader([first, ...rest]: Row[], width: number): Row | undefined {
  if (width < 3 || !areNumbered(rest)) return undefined;
  const cells = first.cells.every((cell) => /^[VX]\d$/.test(cell)) ? ['', ...first.cells] : first.cells;
  return cells[0] === '' && cells.length === width && filled(cells) === width - 1
    ? { ...first, cells }
    : undefined;
}

/** Finds the header below any title or export details, or finds that there is none. */
export function findLayout(sample: Row[], countNames: (cells: string[]) => number): Layout | undefined {
  const rows = sample.filter((row) => !isFiller(row));
  const plain = rows.filter((row) => !isComment(row));
  const usual = usualWidth(plain);
  const regularity = shareOfWidth(plain, usual);
  // A separator at the end of every row makes no column.
  const used = Math.max(0, ...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1));
  const width = Math.min(usual, used);
  const headedBy = (row: Row, known: number): Layout => {
    const columns = headerCells(row, width).slice(0, used);
    const commented = isComment(row) && columns[0] !== '#';
    return { columns, headed: true, start: row.number + 1, commented, known, regularity };
  };

  const candidates = rows.slice(0, HEADER_ROWS).filter((row) => !isComment(row) || row.cells.length >= width);
  const counts = candidates.map((row) => countNames(row.cells));
  const most = Math.max(...counts);
  if (most >= 2) return headedBy(candidates[counts.indexOf(most)], most);

  const frame = frameHeader(plain, width);
  if (frame) return { ...headedBy(frame, most), regularity: shareOfWidth(plain.slice(1), usual) };

  const firstAt = plain.findIndex(({ cells }) => cells.length >= width && 2 * filled(cells) > width);
  if (firstAt < 0) return undefined;
  const first = plain[firstAt];
  const known = countNames(first.cells);
  if (isUnknownHeader(first, plain[firstAt + 1], known)) return headedBy(first, known);
  const columns = Array.from({ length: width }, (_, index) => String(index + 1));
  // Starting at the top gives a narrower row above its own place in the ledger.
  return { columns, headed: false, start: 1, commented: true, known: 0, regularity };
}
