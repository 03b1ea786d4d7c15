/** The sheets of an `.xls` file of Excel 97 to 2003, which Web of Science still writes. */
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import type { CellObject } from '@e965/xlsx';
import { isCompoundFile } from '../mail/outlook/signatures.ts';
import type { Source } from '../sources/source.ts';
import { cellFormat } from './cell-formats.ts';
import { type Grid, type Row, SAMPLE_ROWS } from './grid.ts';

/** The name of the stream and its first record. Either may lie beyond the head. */
const MARKS = [Buffer.from('Workbook\0', 'utf16le'), Buffer.from('0908100000060500', 'hex')];

export function looksLikeBinaryWorkbook({ head, path }: Source): boolean {
  return isCompoundFile(head) && (/\.xls$/i.test(path) || MARKS.some((mark) => head.includes(mark)));
}

function textOf(cell: CellObject | undefined, from1904: boolean): string {
  if (cell?.v === undefined) return '';
  if (cell.t === 'n') return cellFormat(0, String(cell.z ?? ''), from1904)(String(cell.v));
  return (cell.t === 's' ? String(cell.v) : (cell.w ?? '')).replace(/\r\n?/g, '\n').trim();
}

/** A sheet of this format has at most 65,536 rows, so it is read whole. */
export async function binaryWorkbookGrids(source: Source): Promise<Grid[]> {
  // The library is large, and few imports need it.
  const { read } = await import('@e965/xlsx');
  const book = read(await buffer(source.open()), { dense: true, cellNF: true, cellFormula: false });
  const from1904 = book.Workbook?.WBProps?.date1904 ?? false;
  return book.SheetNames.map((sheet) => {
    const rows = (book.Sheets[sheet]['!data'] ?? []).flatMap((cells, at): Row[] => [
      { number: at + 1, cells: Array.from(cells, (cell) => textOf(cell, from1904)) },
    ]);
    return {
      format: 'Excel workbook',
      sheet,
      typed: true,
      sample: rows.slice(0, SAMPLE_ROWS),
      position: (row) => `${sheet}/row ${row.number}`,
      rows: () => Readable.from([rows]),
    };
  });
}
