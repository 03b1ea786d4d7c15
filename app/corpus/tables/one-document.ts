// A spreadsheet is one document only where nothing suggests that its rows were meant.

import type { ImportRequest } from '../../protocol/importing.ts';
import { looseFormat } from '../loose/kinds.ts';
import type { Source } from '../sources/source.ts';
import { cellAt } from './columns.ts';
import { kindOf } from './kinds.ts';
import { reasonToPassOver } from './own-exports.ts';
import { givenKind, isNamed } from './paths.ts';
import { mapDocumentColumns } from './providers.ts';
import type { Table } from './table.ts';

const PROSE = { words: 8, characters: 80 };
/** Links, series and labels have no more. */
const SIDE_COLUMNS = 3;

function isProse(cell: string): boolean {
  return cell.length >= PROSE.characters || cell.split(' ', PROSE.words).length === PROSE.words;
}

function hasProseColumn({ columns, sample }: Table): boolean {
  return columns.some(
    (_, column) => 2 * sample.filter(({ cells }) => isProse(cellAt(cells, column))).length > sample.length,
  );
}

/** Prose splits at commas too, but unevenly, and with a blank after each. */
function isDelimited({ columns, sample, format, source }: Table): boolean {
  if (columns.length < 2 || sample.length < 2) return false;
  if (format.startsWith('CSV') && !/\D[,;]\S/.test(source.head.toString('latin1', 0, 1000))) return false;
  const isEven = sample.every(({ cells }) => cells.length === columns.length);
  return isEven && sample.some(({ cells }) => cells.filter(Boolean).length > 1);
}

function mayBeMeantAsRows(table: Table, request: ImportRequest): boolean {
  const isNarrow = !table.typed && table.columns.length <= SIDE_COLUMNS;
  const hasIds = mapDocumentColumns(table.columns, request).id !== undefined;
  const mayBeSide = isNarrow && (hasIds || isNamed(table.source, request));
  return (
    table.encodingFault !== undefined || table.format.startsWith('JSON') || hasProseColumn(table) || mayBeSide
  );
}

function choosesColumns(request: ImportRequest): boolean {
  return Object.entries(request).some(([name, value]) => /Column$|^sheet$/.test(name) && Boolean(value));
}

/** A sentence such as "give its id, title and date" passes for a header, but the lines under it do not fit. */
export function isRunningText({ source, columns, sample }: Table, request: ImportRequest): boolean {
  if (looseFormat(source) !== 'Plain text' || givenKind(source, request) || choosesColumns(request))
    return false;
  const fitting = sample.filter(({ cells }) => cells.length === columns.length).length;
  const misfits = sample.filter(({ problem }) => problem).length;
  return 2 * fitting < sample.length && 5 * misfits >= sample.length;
}

/** A text file, unless it opens as records in JSON do. */
export function isProseFile(source: Source): boolean {
  return looseFormat(source) === 'Plain text' && !/\{\s*"/.test(source.head.toString('latin1', 0, 100));
}

/** A text file whose rows look like documents, whatever its columns are called. */
export function isTableInText(table: Table): boolean {
  return looseFormat(table.source) === 'Plain text' && isDelimited(table) && hasProseColumn(table);
}

/** Whether the file is left to the reader of loose files. If not, it is read as a table or refused as one. */
export function isOneDocument(source: Source, tables: Table[], request: ImportRequest): boolean {
  const format = looseFormat(source);
  if (format === undefined || givenKind(source, request)) return false;
  if (tables.some((table) => kindOf(table, request) ?? reasonToPassOver(table, request))) return false;
  const real = format === 'Plain text' ? tables.filter(isDelimited) : tables;
  return !real.some((table) => choosesColumns(request) || mayBeMeantAsRows(table, request));
}
