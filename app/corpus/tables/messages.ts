import type { Entry, Origin } from '../../protocol/records.ts';
import { readRawMessages } from '../mail/reader.ts';
import { cellAt, mapColumns } from './columns.ts';
import { rawMessageColumn } from './kinds.ts';
import { failure, originOf, type Table } from './table.ts';

const PATH_COLUMNS = { path: ['file', 'path', 'filename', 'filepath'] };

/** A table with a whole message in each row, such as the common copy of the Enron corpus. */
export async function* readMessages(table: Table): AsyncGenerator<Entry, void> {
  const column = rawMessageColumn(table);
  const { path } = mapColumns(table.columns, PATH_COLUMNS, {});
  const failures: Entry[] = [];
  async function* messages(): AsyncGenerator<{ origin: Origin; raw: string; path?: string }> {
    for await (const batch of table.rows()) {
      for (const row of batch) {
        if (row.problem) failures.push(failure(table, row, row.problem));
        else
          yield {
            origin: originOf(table, row),
            raw: cellAt(row.cells, column),
            path: cellAt(row.cells, path) || undefined,
          };
      }
    }
  }
  yield* readRawMessages(messages());
  yield* failures;
}
