import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest, TableKind } from '../../protocol/importing.ts';
import { looksLikeMessage } from '../mail/headers.ts';
import {
  cellAt,
  columnKey,
  isSetToNone,
  LABEL_COLUMNS,
  LINK_COLUMNS,
  listColumns,
  mapColumns,
  requireNamedColumns,
  SERIES_COLUMNS,
  type Mapping,
} from './columns.ts';
import { mapDocumentColumns } from './providers.ts';
import type { Table } from './table.ts';

/** The tables that go with documents. */
export type SideKind = 'links' | 'series' | 'labels';

const SIDE_TABLES = {
  links: { names: LINK_COLUMNS, needs: ['source', 'target'] },
  series: { names: SERIES_COLUMNS, needs: ['id', 'step', 'value'] },
  labels: { names: LABEL_COLUMNS, needs: ['id', 'label'] },
};

/** What a data frame's row numbers are called, the first where they have no name. */
const ROW_NUMBERS = /^(?:column 1|unnamed: 0|index)$/i;

export function sideRoles(kind: SideKind): string[] {
  return Object.keys(SIDE_TABLES[kind].names);
}

/** The columns of a side table that are found by name. */
export function namedColumns(table: Table, kind: SideKind, request: ImportRequest): Mapping<string> {
  // A request's id and label columns are often those of the documents alone, so the usual names still count.
  return mapColumns<string>(
    table.columns,
    SIDE_TABLES[kind].names,
    table.headed || kind !== 'labels' ? request : {},
  );
}

function columnsSeen(table: Table): string {
  return table.headed
    ? `the columns are ${listColumns(table.columns)}`
    : `the first row is ${listColumns(table.sample[0]?.cells ?? [])}`;
}

/** Why a table among the inputs was not read. */
export function unknownColumns(table: Table): SkeinError {
  if (table.encodingFault) return table.encodingFault;
  const advice = 'choose its text column, or import the file as links, series or labels';
  return new SkeinError(
    'input',
    `The table's column names are not usual ones (${columnsSeen(table)}); ${advice}.`,
    { settings: [{ name: 'textColumn' }, { name: 'links' }, { name: 'series' }, { name: 'labels' }] },
  );
}

export function notASideTable(kind: SideKind): string {
  return `It is no table of ${kind}, which has ${SIDE_TABLES[kind].needs.join(', ')} on each line, separated alike.`;
}

/** The columns of a side table, by name, or else by their order where no name speaks against that. */
export function sideColumns(
  table: Table,
  kind: SideKind,
  request: ImportRequest,
): { mapping: Mapping<string>; byOrder: boolean } {
  const { needs } = SIDE_TABLES[kind];
  const roles = sideRoles(kind);
  requireNamedColumns(
    table.columns,
    roles.filter((role) => role !== 'id' && role !== 'label'),
    request,
  );
  const mapping = namedColumns(table, kind, request);
  const missing = needs.filter((role) => mapping[role] === undefined);
  if (missing.length === 0) return { mapping, byOrder: false };

  for (const first of ROW_NUMBERS.test(table.columns[0]) ? [1, 0] : [0]) {
    const length = table.columns.length - first;
    const inOrder = roles.every((role, index) => (mapping[role] ?? first + index) === first + index);
    if (inOrder && length >= needs.length && length <= roles.length) {
      return {
        mapping: Object.fromEntries(
          roles
            .slice(0, length)
            .flatMap((role, index) =>
              role === 'weight' && isSetToNone(table.columns, role, request) ? [] : [[role, first + index]],
            ),
        ),
        byOrder: true,
      };
    }
  }
  const settings = missing.map((role) => ({ name: `${role}Column` }));
  const message = `A table of ${kind} needs ${needs.join(', ')}, but ${columnsSeen(table)}; choose the column for ${missing.join(' and ')}.`;
  throw new SkeinError('input', message, { settings });
}

/** The column whose cells are whole messages with their headers. */
export function rawMessageColumn({ columns, sample }: Table): number | undefined {
  const rows = sample.filter((row) => !row.problem).slice(0, 10);
  const index = columns.findIndex(
    (_, column) => 2 * rows.filter((row) => looksLikeMessage(cellAt(row.cells, column))).length > rows.length,
  );
  return index < 0 ? undefined : index;
}

/** What a table holds, where its columns tell. */
export function kindOf(table: Table, request: ImportRequest): TableKind | undefined {
  if (!request.textColumn && rawMessageColumn(table) !== undefined) return 'messages';
  const holds = (kind: SideKind): boolean => {
    const mapping = namedColumns(table, kind, request);
    return SIDE_TABLES[kind].needs.every((role) => mapping[role] !== undefined);
  };
  // `--text-column 2` is meant for the documents, and must not turn the links beside them into more.
  const plain = (['links', 'series'] as const).find(
    (kind) =>
      holds(kind) &&
      Object.keys(mapColumns<string>(table.columns, SIDE_TABLES[kind].names, {})).length ===
        table.columns.length,
  );
  if (plain && /^\d*$/.test(request.textColumn ?? '')) return plain;
  const { id, title, text, claims } = mapDocumentColumns(table.columns, request);
  const hasText = text !== undefined || claims !== undefined;
  // Without an id beside it, a column called `name` lists series or contacts rather than titles.
  const hasTitle =
    title !== undefined &&
    (id !== undefined || request.titleColumn || columnKey(table.columns[title]) !== 'name');
  if (hasText || hasTitle) return 'documents';
  if (holds('series')) return 'series';
  if (holds('links')) return 'links';
  return holds('labels') && table.columns.length === 2 ? 'labels' : undefined;
}

/** Lines of prose or of numbers, and settings in JSON, can pass for a table in a folder of mail. */
export function isConvincing(table: Table, request: ImportRequest): boolean {
  const rows = table.sample.filter((row) => !row.problem).length;
  const isSound =
    table.headed && table.columns.length > 1 && rows > (table.format.startsWith('JSON') ? 1 : 0);
  return isSound && kindOf(table, request) !== undefined;
}
