import {
  AlignmentType,
  Document,
  Footer,
  HeadingLevel,
  type IRunOptions,
  Packer,
  PageNumber,
  PageOrientation,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import { legalInXml } from '../markup.ts';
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

/** Lengths are in twentieths of a point, and sizes of type in halves. */
const MARGIN = 850;
/** Of A4 on its side. */
const TEXT_WIDTH = 16_838 - 2 * MARGIN;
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
  return Packer.toBuffer(
    new Document({
      title: legalInXml(chronology.title),
      creator: 'Skein',
      lastModifiedBy: 'Skein',
      styles: {
        default: {
          document: { run: { font: 'Arial', size: 20 } },
          title: { run: { size: 40, bold: true }, paragraph: { spacing: { after: 160 } } },
        },
      },
      sections: [
        {
          properties: {
            page: {
              size: { orientation: PageOrientation.LANDSCAPE },
              margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN, footer: MARGIN / 2 + 5 },
            },
          },
          footers: {
            default: new Footer({
              children: [new Paragraph({ alignment: AlignmentType.RIGHT, children: [pageNumber] })],
            }),
          },
          children: [
            paragraph(originOf(chronology), SOFT),
            new Paragraph({ heading: HeadingLevel.TITLE, children: runs(chronology.title) }),
            ...noticesOf(chronology).map((notice) => paragraph(notice, { bold: true })),
            table,
            new Paragraph({}),
            ...explainHashes(chronology).map((line) => paragraph(line, SOFT)),
          ],
        },
      ],
    }),
  );
}
