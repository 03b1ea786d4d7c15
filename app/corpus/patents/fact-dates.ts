import type { ImportRequest } from '../../protocol/importing.ts';
import { type FactDates, findFactColumn } from '../../query/patent-facts.ts';
import { cellAt } from '../tables/columns.ts';
import type { RowShape } from '../tables/document-row.ts';
import type { Row } from '../tables/grid.ts';
import { isMissing } from '../tables/numbers.ts';
import type { Flaws, Table } from '../tables/table.ts';
import { earliestDateColumn } from '../tables/values.ts';

export type FactDatesOf = (batch: Row[], flaws?: Flaws) => Promise<FactDates[]>;

/** The priority and filing dates of a table's rows. Its columns of dates help each other to tell day from month. */
export function factDateColumns(table: Table, shape: RowShape, request: ImportRequest): FactDatesOf {
  if (!shape.isPatent) return () => Promise.resolve([]);
  const columns = (['priorityDate', 'filingDate'] as const)
    .map((fact) => ({ fact, column: findFactColumn(table.columns, fact) }))
    .filter(({ column }) => column >= 0);
  const all = [...columns.map(({ column }) => column), shape.mapping.date ?? []].flat();
  const readers = columns.map((one) => ({
    ...one,
    read: earliestDateColumn(table, one.column, all, request),
  }));
  return async (batch, flaws) => {
    const dates = batch.map((): FactDates => ({}));
    for (const { fact, column, read } of readers) {
      for (const [index, date] of (await read(batch)).entries()) {
        const row = batch[index];
        dates[index][fact] = date;
        if (date === undefined && !row.problem && !isMissing(cellAt(row.cells, column)))
          flaws?.add(row, 'Priority or filing dates that cannot be read stay unknown');
      }
    }
    return dates;
  };
}
