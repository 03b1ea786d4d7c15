import ExcelJS from 'exceljs';
import { asCellText } from '../tables/workbook.ts';
import { type ChartLayout, COLOURS, type LaidOutCell } from './layout.ts';

/** Widths are in characters, and heights in points. */
const WIDTH = 46;
const LINE_HEIGHT = 14;
const TALLEST_ROW = 409;
const PLAIN = { name: 'Calibri', size: 10 };
const FONTS = {
  strong: { ...PLAIN, bold: true },
  marked: { ...PLAIN, bold: true, color: { argb: `FF${COLOURS.marked}` } },
  soft: { ...PLAIN, italic: true, color: { argb: `FF${COLOURS.soft}` } },
};
const WRAPPED = { wrapText: true, vertical: 'top' } as const;
const LINE = { style: 'thin', color: { argb: 'FFCFCCC4' } } as const;

function richTextOf({ paragraphs }: LaidOutCell): ExcelJS.CellRichTextValue {
  return {
    richText: paragraphs.flatMap((runs, paragraph) =>
      runs.map(({ text, style }, at) => ({
        text: (paragraph > 0 && at === 0 ? '\n' : '') + asCellText(text),
        font: style ? FONTS[style] : PLAIN,
      })),
    ),
  };
}

/** Not every spreadsheet fits a row to its text. */
function heightOf(cells: LaidOutCell[]): number {
  const lines = cells.map(({ paragraphs }) =>
    paragraphs.reduce(
      (sum, runs) => sum + Math.ceil(runs.map(({ text }) => text).join('').length / WIDTH),
      1,
    ),
  );
  return Math.min(TALLEST_ROW, LINE_HEIGHT * Math.max(...lines));
}

function addChart(workbook: ExcelJS.Workbook, { title, notes, rows }: ChartLayout): void {
  const sheet = workbook.addWorksheet('chart', {
    views: [{ state: 'frozen', xSplit: 1, ySplit: 1 }],
    pageSetup: { orientation: 'landscape', scale: 60, printTitlesRow: '1:1', printTitlesColumn: 'A:A' },
  });
  sheet.columns = rows[0].map(() => ({ width: WIDTH }));
  for (const [at, cells] of rows.entries()) {
    const row = sheet.addRow(cells.map(richTextOf));
    row.height = heightOf(cells);
    row.eachCell((cell, column) => {
      const colour =
        at === 0 || column === 1 ? COLOURS.heading : cells[column - 1].accepted && COLOURS.accepted;
      cell.alignment = WRAPPED;
      cell.border = { bottom: LINE, right: LINE };
      if (colour) cell.fill = { type: 'pattern', pattern: 'solid', fgColor: { argb: `FF${colour}` } };
    });
  }
  sheet.addRow([]);
  sheet.addRow([title]).font = FONTS.strong;
  for (const note of notes) sheet.addRow([asCellText(note)]).font = PLAIN;
}

function addMatches(workbook: ExcelJS.Workbook, { matches }: ChartLayout): void {
  const sheet = workbook.addWorksheet('matches', { views: [{ state: 'frozen', ySplit: 1 }] });
  sheet.columns = [10, 20, 10, 14, 12, 3 * WIDTH].map((width) => ({ width }));
  sheet.addRow(['element', 'id', 'score', 'place', 'decision', 'passage']).font = { bold: true };
  for (const { element, id, score, place, decision, passage } of matches)
    sheet.addRow([element, asCellText(id), score, place, decision, asCellText(passage)]).alignment = WRAPPED;
}

export async function chartAsWorkbook(layout: ChartLayout): Promise<Uint8Array> {
  const workbook = new ExcelJS.Workbook();
  workbook.creator = workbook.lastModifiedBy = 'Skein';
  addChart(workbook, layout);
  addMatches(workbook, layout);
  return new Uint8Array(await workbook.xlsx.writeBuffer());
}
