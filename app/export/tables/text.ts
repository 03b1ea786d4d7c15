import { stringify } from 'csv-stringify/sync';
import type { Cell, Table } from './table.ts';

/** A spreadsheet would run these as formulas, also after leading blanks. A plain negative number is none. */
const FORMULA = /^(?![-+]\d+(?:\.\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

function asText(cell: Cell): Cell {
  return typeof cell === 'string' && FORMULA.test(cell) ? `'${cell}` : cell;
}

export async function* toDelimited({ columns, rows }: Table, delimiter: string): AsyncIterable<string> {
  const line = (cells: Cell[]): string =>
    stringify([cells.map(asText)], { delimiter, cast: { boolean: String }, quoted_match: /[\r\n;]/ });
  // Without a byte-order mark, Excel reads the file in the system's own code page.
  yield `\uFEFF${line(columns)}`;
  for await (const row of rows) yield line(row);
}

async function* toObjects({ columns, rows }: Table): AsyncIterable<string> {
  for await (const row of rows)
    yield JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, row[at]])));
}

export async function* toJsonLines(table: Table): AsyncIterable<string> {
  for await (const object of toObjects(table)) yield `${object}\n`;
}

export async function* toJsonArray(table: Table): AsyncIterable<string> {
  let separator = '';
  yield '[';
  for await (const object of toObjects(table)) {
    yield `${separator}\n${object}`;
    separator = ',';
  }
  yield '\n]\n';
}

/** One object, with an array under each table's name. */
export async function* toJsonObject(tables: Table[]): AsyncIterable<string> {
  yield '{';
  for (const [at, table] of tables.entries()) {
    yield `${at > 0 ? ',' : ''}${JSON.stringify(table.name)}:`;
    yield* toJsonArray(table);
  }
  yield '}\n';
}
