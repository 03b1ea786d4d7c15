import {
  HeadingLevel,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import { legalInXml } from '../markup.ts';
import { TEXT_WIDTH, toWordFile } from '../word-file.ts';
import { type ChartLayout, COLOURS, type LaidOutCell, type Run } from './layout.ts';

/** Further documents go into another table, with the elements again. */
const DOCUMENTS_A_TABLE = 4;
const STYLES = {
  strong: { bold: true },
  marked: { bold: true, shading: { fill: 'FDE9A2' } },
  soft: { size: 16, color: COLOURS.soft },
};

function paragraph(runs: Run[]): Paragraph {
  return new Paragraph({
    spacing: { after: 80 },
    children: runs.map(
      ({ text, style }) =>
        new TextRun({ ...(style && STYLES[style]), text: legalInXml(text).replace(/\s/g, ' ') }),
    ),
  });
}

function table(rows: LaidOutCell[][]): Table {
  const width = Math.floor(TEXT_WIDTH / rows[0].length);
  const cellOf = ({ paragraphs, accepted }: LaidOutCell, isHeading: boolean): TableCell =>
    new TableCell({
      children: paragraphs.map(paragraph),
      width: { size: width, type: WidthType.DXA },
      shading: isHeading || accepted ? { fill: isHeading ? COLOURS.heading : COLOURS.accepted } : undefined,
    });
  return new Table({
    layout: TableLayoutType.FIXED,
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    columnWidths: rows[0].map(() => width),
    margins: { top: 80, bottom: 40, left: 100, right: 100 },
    rows: rows.map(
      (cells, row) =>
        new TableRow({
          tableHeader: row === 0 || undefined,
          cantSplit: true,
          children: cells.map((cell, column) => cellOf(cell, row === 0 || column === 0)),
        }),
    ),
  });
}

export function chartAsDocx({ title, notes, rows }: ChartLayout): Promise<Uint8Array> {
  const count = Math.max(1, Math.ceil((rows[0].length - 1) / DOCUMENTS_A_TABLE));
  const tables = Array.from({ length: count }, (_, at) => [
    new Paragraph({ pageBreakBefore: at > 0 }),
    table(
      rows.map(([element, ...cells]) => [
        element,
        ...cells.slice(at * DOCUMENTS_A_TABLE, (at + 1) * DOCUMENTS_A_TABLE),
      ]),
    ),
  ]);
  return toWordFile({
    title,
    fontSize: 18,
    footer: paragraph([{ text: notes[0], style: 'soft' }]),
    children: [
      new Paragraph({ heading: HeadingLevel.TITLE, text: title }),
      ...notes.map((text) => paragraph([{ text }])),
      ...tables.flat(),
    ],
  });
}
