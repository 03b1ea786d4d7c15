import { PassThrough, type Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import ExcelJS from 'exceljs';
import { legalInXml } from '../markup.ts';
import type { Cell, Table } from './table.ts';

/** Excel's own limits. */
const MOST_ROWS = 1_048_576;
const LONGEST_CELL = 32_767;
const CONTINUED_MARK = ' […]';
const REST_COLUMNS = ['row', 'column', 'part', 'continuation'];

const WIDE_COLUMNS = [
  'title',
  'text',
  'claims',
  'source',
  'path',
  'keywords',
  'reason',
  'note',
  'passage',
  'query',
  'reading',
  'about_the_search',
  'continuation',
];
const ROWS_BETWEEN_PAUSES = 200;

/** A sheet for each table, and further ones where a table has too many rows. Every string is stored as text. */
export function toWorkbook(tables: Table[]): Readable {
  const stream = new PassThrough();
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true });
  workbook.creator = workbook.lastModifiedBy = 'Skein';
  const fill = async (): Promise<void> => {
    for (const table of tables) {
      const rests = await writeTable(workbook, table);
      if (rests.length > 0)
        await writeTable(workbook, { name: `${table.name} continued`, columns: REST_COLUMNS, rows: rests });
    }
    await workbook.commit();
  };
  fill().catch((error: unknown) => stream.destroy(error as Error));
  return stream;
}

/** Returns the rest of each text that is too long for one cell, as rows of `REST_COLUMNS`. */
async function writeTable(workbook: ExcelJS.Workbook, { name, columns, rows }: Table): Promise<Cell[][]> {
  let sheet = addSheet(workbook, name, columns);
  let written = 0;
  const rests: Cell[][] = [];
  for await (const row of rows) {
    if (written > 0 && written % (MOST_ROWS - 1) === 0) {
      sheet.commit();
      sheet = addSheet(workbook, `${name} ${written / (MOST_ROWS - 1) + 1}`, columns);
    }
    const cells = row.map((cell, at) => {
      if (typeof cell !== 'string' || cell.length <= LONGEST_CELL) return cell;
      const [first, ...others] = piecesOf(cell);
      others.forEach((piece, part) =>
        rests.push([row[0] === cell ? first : row[0], columns[at], part + 2, piece]),
      );
      return first + CONTINUED_MARK;
    });
    sheet.addRow(cells.map(toCell)).commit();
    // The writer has no back-pressure, so its compressor must be given turns.
    if (++written % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  sheet.commit();
  return rests;
}

function* piecesOf(text: string): Iterable<string> {
  for (let start = 0; start < text.length;) {
    let end = start + LONGEST_CELL - CONTINUED_MARK.length;
    // Never between the halves of a surrogate pair.
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    yield text.slice(start, end);
    start = end;
  }
}

function addSheet(workbook: ExcelJS.Workbook, name: string, columns: string[]): ExcelJS.Worksheet {
  const sheet = workbook.addWorksheet(name, { views: [{ state: 'frozen', ySplit: 1 }] });
  sheet.columns = columns.map((column) => ({ width: WIDE_COLUMNS.includes(column) ? 50 : 20 }));
  const heading = sheet.addRow(columns.map(toCell));
  heading.font = { bold: true };
  heading.commit();
  return sheet;
}

function toCell(cell: Cell): Cell {
  return typeof cell === 'string' ? asCellText(cell) || null : cell;
}

/** In a workbook _x0041_ stands for “A”, so that spelling must itself be escaped. */
export function asCellText(text: string): string {
  return legalInXml(text).replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_');
}
