/** Streams the sheets of an XLSX file. The streaming reader of exceljs would copy them to temporary files. */
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_WORKBOOK_TEXT_BYTES } from '../../protocol/limits.ts';
import type { Source } from '../sources/source.ts';
import { cellFormat, plainNumber, type CellFormat } from './cell-formats.ts';
import { sampleOf, type Grid, type Row } from './grid.ts';

type Attributes = Record<string, string | undefined>;
type Parts = Map<string, { size: number; open(): Promise<Readable> }>;

/** Element names come without their namespace prefix. `text` is what stands right before the end tag. */
interface Visitor {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

const LAST_COLUMN = 16_384;

async function partsOf(source: Source): Promise<Parts> {
  const zip = await yauzl.fromBufferPromise(await buffer(source.open()));
  const parts: Parts = new Map();
  for await (const entry of zip.eachEntry()) {
    parts.set(entry.fileName, { size: entry.uncompressedSize, open: () => zip.openReadStreamPromise(entry) });
  }
  return parts;
}

function parserFor(visitor: Visitor): SaxesParser {
  const parser = new SaxesParser();
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let text = '';
  parser.on('text', (part) => (text += part));
  parser.on('cdata', (part) => (text += part));
  parser.on('opentag', (tag) => {
    text = '';
    visitor.open?.(local(tag.name), tag.attributes);
  });
  parser.on('closetag', (tag) => visitor.close?.(local(tag.name), text));
  return parser;
}

async function* partText(parts: Parts, name: string): AsyncGenerator<string> {
  const stream = await parts.get(name)?.open();
  if (stream) yield* stream.setEncoding('utf8');
}

async function visit(parts: Parts, name: string, visitor: Visitor): Promise<void> {
  const parser = parserFor(visitor);
  for await (const chunk of partText(parts, name)) parser.write(chunk);
}

/** Control characters are written as `_x000D_`. */
function unescaped(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');
}

async function sharedStrings(parts: Parts): Promise<string[]> {
  const part = 'xl/sharedStrings.xml';
  if ((parts.get(part)?.size ?? 0) > MAX_WORKBOOK_TEXT_BYTES) {
    throw new SkeinError('limit', 'The workbook holds more than 1 GB of text; save it as CSV.');
  }
  const strings: string[] = [];
  let runs: string[] = [];
  await visit(parts, part, {
    close(name, text) {
      if (name === 't') runs.push(text);
      // The text that just ended was a pronunciation guide.
      if (name === 'rPh') runs.pop();
      if (name !== 'si') return;
      strings.push(unescaped(runs.join('')));
      runs = [];
    },
  });
  return strings;
}

/** By the index that a cell gives in its `s` attribute. */
async function cellFormats(parts: Parts, from1904: boolean): Promise<CellFormat[]> {
  const codes = new Map<number, string | undefined>();
  const formats: CellFormat[] = [];
  let inCellStyles = false;
  await visit(parts, 'xl/styles.xml', {
    open(name, { numFmtId, formatCode }) {
      const id = Number(numFmtId);
      if (name === 'numFmt') codes.set(id, formatCode);
      if (name === 'cellXfs') inCellStyles = true;
      if (name === 'xf' && inCellStyles) formats.push(cellFormat(id, codes.get(id), from1904));
    },
  });
  return formats;
}

async function listSheets(
  parts: Parts,
): Promise<{ sheets: { name: string; part: string }[]; from1904: boolean }> {
  const targets = new Map<string | undefined, string>();
  await visit(parts, 'xl/_rels/workbook.xml.rels', {
    open: (_, { Id, Target = '' }) => targets.set(Id, posix.resolve('/xl', Target).slice(1)),
  });
  const book = { sheets: [] as { name: string; part: string }[], from1904: false };
  await visit(parts, 'xl/workbook.xml', {
    open(element, attributes) {
      if (element === 'workbookPr') book.from1904 = ['1', 'true'].includes(attributes.date1904 ?? '');
      if (element !== 'sheet') return;
      const relation = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      book.sheets.push({ name: attributes.name ?? '', part: targets.get(relation) ?? '' });
    },
  });
  return book;
}

/** 27 for `AB12`. */
function columnIndex(reference: string): number {
  const letters = /^[A-Z]{1,3}/.exec(reference)?.[0] ?? 'A';
  return (
    Math.min(
      LAST_COLUMN,
      Array.from(letters).reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    ) - 1
  );
}

async function* sheetRows(
  xml: AsyncIterable<string>,
  strings: string[],
  formats: CellFormat[],
): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  let row: Row = { number: 0, cells: [] };
  let cell = { column: -1, type: 'n', style: 0, stored: '' };
  const shown = ({ type, style, stored } = cell): string => {
    if (type === 's') return strings[Number(stored)] ?? '';
    if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
    return type === 'n' ? (formats[style] ?? plainNumber)(stored) : unescaped(stored);
  };
  const parser = parserFor({
    open(name, { r, t = 'n', s = '0' }) {
      if (name === 'c')
        cell = { column: r ? columnIndex(r) : cell.column + 1, type: t, style: Number(s), stored: '' };
      if (name !== 'row') return;
      row = { number: r ? Number(r) : row.number + 1, cells: [] };
      cell.column = -1;
    },
    close(name, text) {
      if (name === 'v' || name === 't') cell.stored += text;
      if (name === 'c' && cell.stored) row.cells[cell.column] = shown().trim();
      if (name === 'row')
        rows.push({ ...row, cells: Array.from(row.cells, (value: string | undefined) => value ?? '') });
    },
  });
  for await (const chunk of xml) {
    parser.write(chunk);
    yield rows.splice(0);
  }
}

export async function workbookGrids(source: Source): Promise<Grid[]> {
  const parts = await partsOf(source);
  const { sheets, from1904 } = await listSheets(parts);
  const strings = await sharedStrings(parts);
  const formats = await cellFormats(parts, from1904);
  const grids: Grid[] = [];
  for (const { name, part } of sheets) {
    const rows = (): AsyncIterable<Row[]> => sheetRows(partText(parts, part), strings, formats);
    const position = (row: Row): string => `${name}/row ${row.number}`;
    grids.push({
      format: 'Excel workbook',
      sheet: name,
      typed: true,
      sample: await sampleOf(rows()),
      position,
      rows,
    });
  }
  return grids;
}
