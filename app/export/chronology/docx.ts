import {
  AlignmentType,
  HeadingLevel,
  type IRunOptions,
  PageNumber,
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
import {
  type Chronology,
  type ChronologyEntry,
  citationOf,
  dateLinesOf,
  explainHashes,
  HEADINGS,
  linesOf,
  noticesOf,
  originOf,
  quotationOf,
  WIDTHS,
} from './chronology.ts';

const COLUMNS = WIDTHS.map((width) => Math.floor((width * TEXT_WIDTH) / 100));
const SMALL = { size: 16 };
const SOFT = { ...SMALL, color: '626A76' };

function runs(text: string, style: IRunOptions = {}): TextRun[] {
  return linesOf(text).map(
    (line, at) => new TextRun({ ...style, text: legalInXml(line), break: at > 0 ? 1 : 0 }),
  );
}

const paragraph = (text: string, style?: IRunOptions): Paragraph =>
  new Paragraph({ children: runs(text, style), spacing: { after: 80 } });

function row(cells: Paragraph[][], tableHeader?: true): TableRow {
  return new TableRow({
    tableHeader,
    children: cells.map(
      (children, at) => new TableCell({ children, width: { size: COLUMNS[at], type: WidthType.DXA } }),
    ),
  });
}

function entryRow(entry: ChronologyEntry, at: number): TableRow {
  return row([
    [paragraph(String(at + 1))],
    dateLinesOf(entry).map((line, index) => paragraph(line, index === 0 ? { bold: true } : SOFT)),
    [...(entry.note ? [paragraph(entry.note)] : []), paragraph(quotationOf(entry), { font: 'Georgia' })],
    citationOf(entry).map(
      ([label, text]) => new Paragraph({ children: [...runs(`${label}: `, SOFT), ...runs(text, SMALL)] }),
    ),
  ]);
}

export function chronologyAsDocx(chronology: Chronology): Promise<Uint8Array> {
  const table = new Table({
    layout: TableLayoutType.FIXED,
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    columnWidths: COLUMNS,
    margins: { top: 80, bottom: 80, left: 100, right: 100 },
    rows: [
      row(
        HEADINGS.map((heading) => [paragraph(heading, { bold: true })]),
        true,
      ),
      ...chronology.entries.map(entryRow),
    ],
  });
  const pageNumber = new TextRun({ ...SOFT, children: [PageNumber.CURRENT, ' of ', PageNumber.TOTAL_PAGES] });
  return toWordFile({
    title: chronology.title,
    fontSize: 20,
    footer: new Paragraph({ alignment: AlignmentType.RIGHT, children: [pageNumber] }),
    children: [
      paragraph(originOf(chronology), SOFT),
      new Paragraph({ heading: HeadingLevel.TITLE, children: runs(chronology.title) }),
      ...noticesOf(chronology).map((notice) => paragraph(notice, { bold: true })),
      table,
      new Paragraph({}),
      ...explainHashes(chronology).map((line) => paragraph(line, SOFT)),
    ],
  });
}
