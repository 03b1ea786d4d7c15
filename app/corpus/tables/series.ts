import type { ImportRequest } from '../../protocol/importing.ts';
import type { Entry } from '../../protocol/records.ts';
import { cellAt, type Mapping } from './columns.ts';
import { dateReadings, DAY } from './dates.ts';
import { quoted, type Row } from './grid.ts';
import { isMissing, numberReadings } from './numbers.ts';
import { failure, Flaws, isTotal, originOf, type Table } from './table.ts';
import { dateColumn, numberColumn, type ColumnValues } from './values.ts';

interface Gathered {
  firstRow: Row;
  byStep: Map<number, number>;
}

function holdsDates(table: Table, column: number | undefined): boolean {
  const cells = table.sample.map((row) => cellAt(row.cells, column));
  const dated = cells.filter(
    (cell) => numberReadings(cell) === undefined && dateReadings(cell) !== undefined,
  );
  return 2 * dated.length > cells.length;
}

/** Dates, as days since 1970. */
function dayColumn(table: Table, column: number | undefined, request: ImportRequest): ColumnValues {
  const datesOf = dateColumn(table, column, request);
  return async (batch) => (await datesOf(batch)).map((date) => date && date / DAY);
}

/** The rows of one series may stand anywhere in the table, so all of it is read before the first is given. */
export async function* readSeries(
  table: Table,
  mapping: Mapping<string>,
  request: ImportRequest,
): AsyncGenerator<Entry> {
  const dated = holdsDates(table, mapping.step);
  const stepsOf = (dated ? dayColumn : numberColumn)(table, mapping.step, request);
  const valuesOf = numberColumn(table, mapping.value, request);
  const flaws = new Flaws(table);
  const gathered = new Map<string, Gathered>();

  /** Gives the reason where the row cannot be added. */
  const add = (row: Row, step: number | undefined, value: number | undefined): string | undefined => {
    const [id, stepCell, valueCell] = [mapping.id, mapping.step, mapping.value].map((at) =>
      cellAt(row.cells, at),
    );
    if (!id) return 'The row has no id.';
    if (step === undefined) return `The step ${quoted(stepCell)} is neither a number nor a date.`;
    if (value === undefined && !isMissing(valueCell))
      return `The value ${quoted(valueCell)} is not a number.`;
    const series = gathered.get(id) ?? { firstRow: row, byStep: new Map<number, number>() };
    gathered.set(id, series);
    if (value === undefined) flaws.add(row, 'Steps without a value were left as gaps');
    else if (!series.byStep.has(step)) series.byStep.set(step, value);
    else if (series.byStep.get(step) === value) flaws.add(row, 'Repeated rows were counted once');
    else return `The series ${quoted(id)} already has another value at step ${stepCell}.`;
    return undefined;
  };

  for await (const batch of table.rows()) {
    const [steps, values] = [await stepsOf(batch), await valuesOf(batch)];
    for (const [index, row] of batch.entries()) {
      const fault = row.problem ?? add(row, steps[index], values[index]);
      if (fault) yield failure(table, row, fault);
    }
  }
  for (const [id, series] of gathered) yield entryOf(table, id, series, dated);
  yield* flaws.notices();
}

function entryOf(table: Table, id: string, { firstRow, byStep }: Gathered, dated: boolean): Entry {
  const origin = originOf(table, firstRow);
  if (byStep.size === 0) return { type: 'failed', origin, reason: `The series ${quoted(id)} has no values.` };
  if (byStep.size === 1 && isTotal(id)) return { type: 'excluded', origin, reason: 'The row holds totals.' };
  const points = [...byStep].sort(([a], [b]) => a - b);
  return {
    type: 'series',
    origin,
    series: {
      id,
      steps: points.map(([step]) => step),
      values: points.map(([, value]) => value),
      ...(dated && { dated }),
    },
  };
}
