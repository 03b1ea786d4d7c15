import { type Setting, SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import { cellAt } from './columns.ts';
import { dateReadings } from './dates.ts';
import { firstLine, quoted, type Row } from './grid.ts';
import { numberReadings } from './numbers.ts';
import { agreedValue, isAmbiguous, possibleReadings, type Readings } from './readings.ts';
import type { Table } from './table.ts';

interface Notation {
  readings(text: string): Readings;
  /** The convention that the request names. */
  asked: string | undefined;
  /** The convention to assume for a cell when its column gives no evidence. */
  usual?(text: string): string | undefined;
  /** All the columns that are written in this way, which decide where the cell's own cannot. */
  alike?: number[];
  advice: string;
  setting: Setting;
}

/** The values of a column in a batch of rows; undefined where a cell is empty or unreadable. */
export type ColumnValues = (batch: Row[]) => Promise<(number | undefined)[]>;

/** The conventions that fit every cell of the columns that any convention fits. */
async function fittingConventions(table: Table, columns: number[], notation: Notation): Promise<string[]> {
  let fitting: string[] | undefined;
  for await (const batch of table.rows()) {
    for (const row of batch) {
      for (const column of row.problem ? [] : columns) {
        const readings = notation.readings(cellAt(row.cells, column));
        if (typeof readings === 'object')
          fitting = (fitting ?? Object.keys(readings)).filter((name) => name in readings);
      }
    }
  }
  return fitting ?? [];
}

/** The first ambiguous cell costs one more pass over the table, in which the rest of its column decides. */
function columnValues(table: Table, column: number | undefined, notation: Notation): ColumnValues {
  if (column === undefined) return () => Promise.resolve([]);
  let fitting = notation.asked ? [notation.asked] : undefined;

  const settle = async (row: Row, readings: Record<string, number>): Promise<number> => {
    if (!fitting) {
      fitting = await fittingConventions(table, [column], notation);
      if (fitting.length > 1 && notation.alike)
        fitting = await fittingConventions(table, notation.alike, notation);
    }
    const text = row.cells[column];
    const usual = fitting.length > 1 ? notation.usual?.(text) : undefined;
    const [value, ...others] = new Set(
      (usual ? [usual] : fitting).map((name): number | undefined => readings[name]),
    );
    if (value !== undefined && others.length === 0) return value;
    const place = `column ${quoted(table.columns[column])}, ${table.position(row)}`;
    throw new SkeinError(
      'input',
      `${quoted(text)} (${place}) can be read in more than one way; ${notation.advice}.`,
      { settings: [notation.setting] },
    );
  };

  return async (batch) => {
    const values: (number | undefined)[] = [];
    for (const row of batch) {
      const readings = row.problem ? undefined : notation.readings(cellAt(row.cells, column));
      values.push(isAmbiguous(readings) ? await settle(row, readings) : agreedValue(readings));
    }
    return values;
  };
}

function dateNotation(request: ImportRequest): Notation {
  return {
    readings: (text) => dateReadings(firstLine(text)),
    asked: request.dateOrder,
    advice: 'give the order of day, month and year',
    setting: { name: 'dateOrder', value: 'dmy|mdy|ymd' },
  };
}

export function dateColumn(table: Table, column: number | undefined, request: ImportRequest): ColumnValues {
  return columnValues(table, column, dateNotation(request));
}

function earliestReadings(cell: string): Readings {
  const listed = cell
    .split(/[;|\n]/)
    .map(dateReadings)
    .filter((item) => item !== undefined);
  if (listed.length <= 1) return listed.at(0);
  if (listed.every((item) => typeof item === 'number')) return Math.min(...listed);
  const earliestIn = (order: string): number =>
    Math.min(...listed.map((item) => (typeof item === 'number' ? item : order in item ? item[order] : NaN)));
  const readings = ['dmy', 'mdy', 'ymd'].map((order): [string, number] => [order, earliestIn(order)]);
  return possibleReadings(Object.fromEntries(readings.filter(([, date]) => !Number.isNaN(date))));
}

/** For a column whose cells may list several dates. */
export function earliestDateColumn(
  table: Table,
  column: number,
  alike: number[],
  request: ImportRequest,
): ColumnValues {
  return columnValues(table, column, { ...dateNotation(request), readings: earliestReadings, alike });
}

export function numberColumn(table: Table, column: number | undefined, request: ImportRequest): ColumnValues {
  const isPlain = (text: string): boolean => /^-?\d+\.\d+$/.test(text);
  return columnValues(table, column, {
    readings: (text) => (table.typed && isPlain(text) ? Number(text) : numberReadings(text)),
    asked: request.decimal,
    // Where the decimal mark is a comma, programs separate cells with something else.
    usual: (text) => (table.format === 'CSV' && isPlain(text) ? 'point' : undefined),
    advice: 'say whether the decimal mark is a point or a comma',
    setting: { name: 'decimal', value: 'point|comma' },
  });
}
