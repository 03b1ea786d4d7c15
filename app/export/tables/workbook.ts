import { PassThrough, type Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import ExcelJS from 'exceljs';
import { formatCount } from '../../protocol/wording.ts';
import { legalInXml } from '../markup.ts';
import type { Cell, Table } from './table.ts';

/** Excel's own limits. */
const MOST_ROWS = 1_048_576;
const LONGEST_CELL = 32_767;
const CUT_MARK = ' […]';

const WIDE_COLUMNS = ['title', 'text', 'claims', 'source', 'path', 'keywords', 'reason', 'note'];
const ROWS_BETWEEN_PAUSES = 200;

/** A sheet for each table, and further ones where a table has too many rows. Every string is stored as text. */
export function toWorkbook(tables: Table[], warn: (message: string) => void): Readable {
  const stream = new PassThrough();
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useStyles: true });
  workbook.creator = workbook.lastModifiedBy = 'Skein';
  const fill = async (): Promise<void> => {
    for (const table of tables) {
      const cut = await writeTable(workbook, table);
      if (cut > 0)
        warn(
          `In ${table.name}, ${formatCount(cut, 'cell')} had to be cut to Excel’s ${formatCount(LONGEST_CELL)} characters; CSV and JSON keep all of the text.`,
        );
    }
    await workbook.commit();
  };
  fill().catch((error: unknown) => stream.destroy(error as Error));
  return stream;
}

/** Returns how many cells were cut. */
async function writeTable(workbook: ExcelJS.Workbook, { name, columns, rows }: Table): Promise<number> {
  let sheet = addSheet(workbook, name, columns);
  let [written, cut] = [0, 0];
  for await (const row of rows) {
    if (written > 0 && written % (MOST_ROWS - 1) === 0) {
      sheet.commit();
      sheet = addSheet(workbook, `${name} ${written / (MOST_ROWS - 1) + 1}`, columns);
    }
    cut += row.filter((cell) => typeof cell === 'string' && cell.length > LONGEST_CELL).length;
    sheet.addRow(row.map(toCell)).commit();
    // The writer has no back-pressure, so its compressor must be given turns.
    if (++written % ROWS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  sheet.commit();
  return cut;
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
  if (typeof cell !== 'string') return cell;
  const fitting =
    cell.length > LONGEST_CELL ? cell.slice(0, LONGEST_CELL - CUT_MARK.length) + CUT_MARK : cell;
  // In a workbook _x0041_ stands for “A”, so that spelling must itself be escaped.
  return legalInXml(fitting).replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_') || null;
}
