import { SkeinError } from '../../protocol/errors.ts';
import { importRequest } from '../../protocol/importing.ts';
import { listSources } from '../sources/list.ts';
import { cellAt, DOCUMENT_COLUMNS, listColumns, mapColumns } from './columns.ts';
import { openTables } from './open.ts';
import type { Table } from './table.ts';

export interface Query {
  /** The row's own, or else its number from 1. */
  id: string;
  title: string;
  text: string;
  /** Empty unless the table has a column of patent claims. */
  claims: string;
  /** Empty unless the table has a column of patent families. */
  family: string;
}

async function queriesOf(table: Table): Promise<Query[]> {
  const { id, title, text, claims, family } = mapColumns(table.columns, DOCUMENT_COLUMNS, {});
  const { path } = table.source;
  if (title === undefined && text === undefined) {
    throw new SkeinError(
      'input',
      `${path} needs the columns id, title and text, but has ${listColumns(table.columns)}.`,
    );
  }
  const queries: Query[] = [];
  for await (const batch of table.rows()) {
    for (const row of batch) {
      if (row.problem) throw new SkeinError('input', `${path}, ${table.position(row)}: ${row.problem}`);
      const { cells } = row;
      queries.push({
        id: cellAt(cells, id) || String(queries.length + 1),
        title: cellAt(cells, title),
        text: cellAt(cells, text),
        claims: cellAt(cells, claims),
        family: cellAt(cells, family),
      });
    }
  }
  return queries;
}

/** The new texts in a table of `id,title,text`. There is no ledger here, so a broken row stops the reading. */
export async function readQueries(path: string): Promise<Query[]> {
  for await (const source of listSources([path])) {
    const table = (await openTables(source, importRequest.parse({}))).at(0);
    // Leaving the loop releases the source, which ends the reading.
    if (table) return await queriesOf(table);
  }
  throw new SkeinError('input', `${path} is not a table with the columns id, title and text.`);
}
