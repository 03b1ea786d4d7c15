import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest, TableKind } from '../../protocol/importing.ts';
import type { Entry } from '../../protocol/records.ts';
import { documentFormat } from '../loose/kinds.ts';
import type { Reader, Source } from '../sources/source.ts';
import { listColumns } from './columns.ts';
import { readDocuments } from './documents.ts';
import { readLinks } from './edges.ts';
import { quoted } from './grid.ts';
import { isConvincing, kindOf, notASideTable, sideColumns, unknownColumns, type SideKind } from './kinds.ts';
import { readLabels } from './labels.ts';
import { readMessages } from './messages.ts';
import { isOneDocument, isProseFile, isTableInText } from './one-document.ts';
import { chosenTables, openTables } from './open.ts';
import { reasonToPassOver, reasonToSkip } from './own-exports.ts';
import { givenKind, isExpectedTable, isNamed, namedKind } from './paths.ts';
import { readSeries } from './series.ts';
import { notice, withOneLineCells, type Table } from './table.ts';
import { failure } from '../sources/faults.ts';

const SIDE_READERS = { links: readLinks, series: readSeries, labels: readLabels };

async function* readTable(
  table: Table,
  kind: TableKind,
  request: ImportRequest,
): AsyncGenerator<Entry, void> {
  if (table.encodingFault) throw table.encodingFault;
  if (table.preamble > 0)
    yield notice(table, `Rows above the column names were passed over: ${table.preamble}.`);
  if (table.unreadLists?.size)
    yield notice(
      table,
      `Only one list of records was read; import ${listColumns([...table.unreadLists])} from a file of its own.`,
    );
  if (table.sample.length === 0) yield notice(table, 'The table has column names but no rows.');
  if (kind === 'documents') return yield* readDocuments(table, request);
  if (kind === 'messages') return yield* readMessages(table);
  const { mapping, byOrder } = sideColumns(table, kind, request);
  if (byOrder && table.headed) {
    const taken = Object.entries(mapping).map(
      ([role, column = 0]) => `${quoted(table.columns[column])} as ${role}`,
    );
    yield notice(table, `The columns were read by their order: ${taken.join(', ')}.`);
  }
  yield* SIDE_READERS[kind](withOneLineCells(table, Object.values(mapping)), mapping, request);
}

/** A sheet that cannot be read does not cost a workbook its other sheets. */
async function* readSheets(tables: Table[], request: ImportRequest): AsyncGenerator<Entry, void> {
  for (const table of tables) {
    const kind = kindOf(table, request);
    const passedOver = reasonToPassOver(table, request);
    try {
      if (passedOver) yield notice(table, passedOver.reason);
      else if (kind) yield* readTable(table, kind, request);
      else {
        const { message, settings } = unknownColumns(table);
        yield notice(table, message, settings);
      }
    } catch (error) {
      if (!(error instanceof SkeinError) || tables.length === 1) throw error;
      yield failure(table.source.path, error, table.sheet ?? '');
    }
  }
}

const ONLY_NUMBERS = /^\d[\d\s,.;]*$/;

/** Recognising a workbook is much of the work of reading it, so the last source's tables are kept. */
function createOpener(request: ImportRequest): (source: Source) => Promise<Table[]> {
  let last: { source: Source; tables: Promise<Table[]> } | undefined;
  return async (source) => {
    if (last?.source !== source) last = { source, tables: openTables(source, request) };
    return chosenTables(await last.tables, request);
  };
}

/** A file that the request gives as links, series or labels needs no header. */
async function* readGiven(
  tables: Table[],
  kind: SideKind,
  request: ImportRequest,
): AsyncGenerator<Entry, void> {
  const fitting = tables.filter((table) => kindOf(table, request) === kind);
  for (const table of fitting.length > 0 ? fitting : [tables[0]]) yield* readTable(table, kind, request);
}

/** Reads each table as what the request, or else its columns, say that it is. */
export function createTableReaders(request: ImportRequest): Reader[] {
  const open = createOpener(request);
  const reader: Reader = {
    async recognise(source) {
      const named = namedKind(source, request);
      if (named && (await open(source)).length === 0) throw new SkeinError('input', notASideTable(named));
      if (!named && documentFormat(source)) return undefined;
      if (isExpectedTable(source, request)) {
        const expected = await open(source).catch((error: unknown) => {
          // Prose may begin with a bracket, as JSON does.
          if (!named && isProseFile(source)) return [];
          throw error;
        });
        return isOneDocument(source, expected, request) ? undefined : expected.at(0)?.format;
      }
      // Only a header shows that another file is a table, and numbers make none.
      if (ONLY_NUMBERS.test(source.head.toString('latin1'))) return undefined;
      const tables = await open(source).catch(() => []);
      return tables.find(
        (table) =>
          isConvincing(table, request) ||
          reasonToPassOver(table, request) !== undefined ||
          isTableInText(table),
      )?.format;
    },
    async *read(source) {
      const tables = await open(source);
      const given = givenKind(source, request);
      if (given) return yield* readGiven(tables, given, request);
      const exported = reasonToSkip(tables, request);
      if (exported) {
        yield { type: 'skipped', source: source.path, ...exported };
        return;
      }
      if (tables.some((table) => kindOf(table, request))) return yield* readSheets(tables, request);
      const unknown = unknownColumns(tables[0]);
      if (isNamed(source, request)) throw unknown;
      yield { type: 'skipped', source: source.path, reason: unknown.message, settings: unknown.settings };
    },
  };
  return [reader];
}
