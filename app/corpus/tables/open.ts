import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import type { Source } from '../sources/source.ts';
import { aminerTable, looksLikeAminer } from './aminer.ts';
import { binaryWorkbookGrids, looksLikeBinaryWorkbook } from './binary-workbook.ts';
import { createNameCounter, listColumns } from './columns.ts';
import { ATTRIBUTED_LINK, delimitedRows, RowSplitter, type Separator } from './delimited.ts';
import { quoted, SAMPLE_ROWS, type Grid } from './grid.ts';
import { findLayout, type Layout } from './header.ts';
import { jsonTable, looksLikeJson } from './json.ts';
import { isRunningText } from './one-document.ts';
import { providerOf } from './providers.ts';
import { tableOf, type Table } from './table.ts';
import { encodingFault, headText, textBlocks } from './text.ts';
import { looksLikeTabbedText, looksLikeTaggedText, tabbedGrid, taggedTable } from './web-of-science.ts';

/** Of separators that fit equally well, the first wins. A comma may be a decimal mark, so it comes late. */
const FORMATS = new Map<Separator, string>([
  ['\t', 'TSV'],
  [';', 'CSV with semicolons'],
  [',', 'CSV'],
  ['|', 'Text with bars'],
  [' ', 'Text with spaces'],
]);

/** Any prose splits at blanks, so only narrow and regular tables count. */
function fitOf({ columns, known, regularity }: Layout, separator: Separator): number {
  if (separator === ' ' && (columns.length > 4 || regularity < 0.8 || /[,;]\S/.test(columns.join(' '))))
    return -1;
  if (columns.length === 1) return separator === ',' ? known * regularity : -1;
  return Math.min(known, 2) + regularity - (separator === ' ' ? 0.5 : 0);
}

/** NUL is left out of the control characters, since fixed-width exports pad their cells with it. */
function isBinaryOrMarkup(head: string): boolean {
  return (
    /^(?:\s*<[?!a-z]|%PDF|.?\0)/i.test(head) ||
    (head.match(/[^\P{Cc}\0\t\n]/gu)?.length ?? 0) > 10 + head.length / 50
  );
}

/** A database's header counts as usual names, however it spells them. */
function createHeaderCounter(request: ImportRequest): (cells: string[]) => number {
  const countNames = createNameCounter(request);
  return (cells) => countNames(cells) + (cells.length > 1 && providerOf(cells) ? 2 : 0);
}

/** A table of delimited text, from its first lines alone. */
export function delimitedTable(source: Source, request: ImportRequest): Table | undefined {
  const head = headText(source, request.encoding);
  if (isBinaryOrMarkup(head)) return undefined;
  const countNames = createHeaderCounter(request);
  if (looksLikeTabbedText(head)) {
    const grid = tabbedGrid(source, head, request.encoding);
    const layout = findLayout(grid.sample, countNames);
    return layout && tableOf(source, grid, layout);
  }
  const lines = head.split('\n', 10 * SAMPLE_ROWS);
  const isNetworkx = ATTRIBUTED_LINK.test(lines[0]);
  let best: { fit: number; grid: Grid; layout: Layout } | undefined;
  for (const [separator, format] of FORMATS) {
    if (separator !== ',' && separator !== ' ' && !head.includes(separator)) continue;
    if (separator !== ' ' && isNetworkx) continue;
    const splitter = new RowSplitter(separator);
    const sample = splitter.push(`${lines.join('\n')}\n`);
    // The head may end inside a row; a fault at the very top must not leave the sample empty.
    if (sample.length > SAMPLE_ROWS / 10) sample.pop();
    else sample.push(...splitter.end());
    const grid: Grid = {
      format,
      typed: false,
      sample: sample.slice(0, SAMPLE_ROWS),
      position: (row) => `line ${row.number}`,
      rows: () => delimitedRows(textBlocks(source, request.encoding), separator),
    };
    const layout = findLayout(grid.sample, countNames);
    const fit = layout ? fitOf(layout, separator) : -1;
    if (layout && fit > (best?.fit ?? 0)) best = { fit, grid, layout };
  }
  return best && tableOf(source, best.grid, best.layout);
}

function looksLikeWorkbook({ head }: Source): boolean {
  return head.toString('latin1', 0, 4) === 'PK\x03\x04' && head.includes('xl/');
}

function workbookTables(source: Source, grids: Grid[], request: ImportRequest): Table[] {
  const countNames = createHeaderCounter(request);
  return grids.flatMap((grid) => {
    const layout = findLayout(grid.sample, countNames);
    return layout ? [tableOf(source, grid, layout)] : [];
  });
}

/** One table for each sheet of a workbook, one for another kind of file, or none. */
export async function openTables(source: Source, request: ImportRequest): Promise<Table[]> {
  if (looksLikeWorkbook(source)) {
    const { workbookGrids } = await import('./workbook.ts');
    return workbookTables(source, await workbookGrids(source), request);
  }
  if (looksLikeBinaryWorkbook(source))
    return workbookTables(source, await binaryWorkbookGrids(source), request);
  const head = headText(source, request.encoding);
  if (looksLikeJson(head)) return [await jsonTable(source, request.encoding)];
  if (looksLikeAminer(head)) return [await aminerTable(source, request.encoding)];
  const isTagged = looksLikeTaggedText(head);
  const table = isTagged ? taggedTable(source, head, request.encoding) : delimitedTable(source, request);
  if (table && !isTagged && isRunningText(table, request)) return [];
  return table ? [{ ...table, encodingFault: encodingFault(source, request.encoding) }] : [];
}

/** Narrows the tables of a workbook to the sheet that the request names. */
export function chosenTables(tables: Table[], { sheet }: ImportRequest): Table[] {
  const names = tables.flatMap((table) => table.sheet ?? []);
  if (sheet === undefined || names.length === 0) return tables;
  const table = tables.find((candidate) => candidate.sheet?.toLowerCase() === sheet.toLowerCase());
  if (table) return [table];
  throw new SkeinError(
    'input',
    `There is no sheet ${quoted(sheet)} with a table; the sheets are ${listColumns(names)}.`,
  );
}
