import { type Problem, SkeinError, toFailure } from '../../protocol/errors.ts';
import type { ImportRequest, TableKind, TablePreview } from '../../protocol/importing.ts';
import { LOAD_FILE_ROLES, openLoadFile } from '../load-files/columns.ts';
import { problemOf } from '../load-files/preview.ts';
import { documentFormat, looseFormat } from '../loose/kinds.ts';
import { looksLikeMessage } from '../mail/headers.ts';
import { createPatentReaders } from '../patents/readers.ts';
import type { Source } from '../sources/source.ts';
import { DOCUMENT_ROLES, optionFor, requireNamedColumns, type Mapping } from './columns.ts';
import { documentShape, missingText, unusedProse } from './documents.ts';
import { isConvincing, kindOf, namedColumns, sideColumns, sideRoles, unknownColumns } from './kinds.ts';
import { isOneDocument } from './one-document.ts';
import { chosenTables, openTables } from './open.ts';
import { reasonToPassOver, reasonToSkip } from './own-exports.ts';
import { givenKind, isExpectedTable } from './paths.ts';
import type { Table } from './table.ts';
import { dateColumn, numberColumn } from './values.ts';

const PREVIEW_ROWS = 10;
const PREVIEW_CHARACTERS = 300;

/** The columns as an import would take them, and what would stop it at the top of the table. */
async function tryColumns(
  table: Table,
  kind: TableKind | undefined,
  request: ImportRequest,
): Promise<{ mapping: Mapping<string>; problem?: Problem }> {
  if (table.encodingFault) return { mapping: {}, problem: toFailure(table.encodingFault) };
  if (kind === 'messages') return { mapping: {} };
  const isSide = kind !== undefined && kind !== 'documents';
  const shape = documentShape(table, request);
  let mapping: Mapping<string> = isSide
    ? namedColumns(table, kind, request)
    : { ...shape.mapping, ...shape.mail };
  if (!kind) return { mapping, problem: toFailure(unknownColumns(table)) };
  try {
    if (isSide) mapping = sideColumns(table, kind, request).mapping;
    else requireNamedColumns(table.columns, DOCUMENT_ROLES, request);
    await dateColumn(table, mapping.date, request)(table.sample);
    await numberColumn(table, mapping.weight ?? mapping.value, request)(table.sample);
    const unused = isSide || mapping.text !== undefined ? [] : unusedProse(table, shape);
    return { mapping, problem: unused.length > 0 ? missingText(unused) : undefined };
  } catch (error) {
    if (!(error instanceof SkeinError)) throw error;
    return { mapping, problem: toFailure(error) };
  }
}

function rolesOf(kind: TableKind | undefined): string[] {
  if (kind === 'messages') return [];
  return kind === undefined || kind === 'documents' ? DOCUMENT_ROLES : sideRoles(kind);
}

async function needsNoMapping(source: Source, request: ImportRequest): Promise<boolean> {
  // An mbox and an EMLX file have one line above the headers.
  if (looksLikeMessage(source.head.toString('latin1').replace(/^(?:From .*|\d+ *)\r?\n/, ''))) return true;
  for (const reader of createPatentReaders(request)) if (await reader.recognise(source)) return true;
  return false;
}

/** The start of a table and how the request would read it; undefined where the source is no table. */
export async function previewTable(
  source: Source,
  request: ImportRequest,
): Promise<Omit<TablePreview, 'settings'> | undefined> {
  if (documentFormat(source) !== undefined || (await needsNoMapping(source, request))) return undefined;
  const loadFile = openLoadFile(source, request);
  if (loadFile)
    return {
      ...showTable(loadFile.table, LOAD_FILE_ROLES, loadFile.mapping),
      kind: 'documents',
      sheets: [],
      problem: await problemOf(loadFile, request),
    };
  const tables = await openTables(source, request).catch(() => []);
  const chosen = chosenTables(tables, request);
  if (reasonToSkip(chosen, request)) return undefined;
  const table =
    chosen.find((candidate) => kindOf(candidate, request) && !reasonToPassOver(candidate, request)) ??
    chosen.at(0);
  if (!table || !(isExpectedTable(source, request) || isConvincing(table, request))) return undefined;
  const isWhole = isOneDocument(source, chosen, request);
  if (isWhole && looseFormat(source) === 'Plain text') return undefined;
  const kind = givenKind(source, request) ?? kindOf(table, request);
  const { mapping, problem } = await tryColumns(table, kind, request);
  return {
    ...showTable(table, rolesOf(kind), mapping),
    kind,
    sheets: tables.flatMap(({ sheet }) => sheet ?? []),
    ...(isWhole ? { isOneDocument: true } : { problem }),
  };
}

function showTable(
  table: Table,
  roles: string[],
  mapping: Mapping<string>,
): Omit<TablePreview, 'settings' | 'sheets'> {
  const found = Object.entries(mapping).flatMap(([role, column = 0]) => {
    const option = optionFor(role);
    return option ? [[option, table.columns[column]] as const] : [];
  });
  return {
    source: table.source.path,
    format: table.format,
    columns: table.columns,
    rows: table.sample
      .slice(0, PREVIEW_ROWS)
      .map(({ cells }) => table.columns.map((_, index) => (cells[index] ?? '').slice(0, PREVIEW_CHARACTERS))),
    options: roles.flatMap((role) => optionFor(role) ?? []),
    mapping: Object.fromEntries(found),
  };
}
