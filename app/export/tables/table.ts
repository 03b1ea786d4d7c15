export type Cell = string | number | boolean | null;

export interface Table {
  name: string;
  columns: string[];
  /** Can be gone through once. */
  rows: Iterable<Cell[]> | AsyncIterable<Cell[]>;
}

/** Several values in one cell. */
export const list = (values: (string | number)[]): string => values.join('; ');

/** Builds a table from one function for each column, so that a heading cannot drift from its values. */
export function tableOf<Item>(
  name: string,
  items: Iterable<Item>,
  columns: Record<string, (item: Item) => Cell>,
): Table {
  const cells = Object.values(columns);
  function* rows(): Iterable<Cell[]> {
    for (const item of items) yield cells.map((cell) => cell(item));
  }
  return { name, columns: Object.keys(columns), rows: rows() };
}

/** Adds a last column that says the same on every row, so that it survives sorting and pasting. */
export function withColumn(table: Table, name: string, cell: Cell): Table {
  async function* rows(): AsyncIterable<Cell[]> {
    for await (const row of table.rows) yield [...row, cell];
  }
  let unused = name;
  while (table.columns.includes(unused)) unused += '_';
  return { ...table, columns: [...table.columns, unused], rows: rows() };
}
