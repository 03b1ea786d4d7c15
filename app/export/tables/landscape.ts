import type { Landscape, LandscapeChart, Matrix } from '../../protocol/landscape.ts';
import { formatYears } from '../../wording/landscape.ts';
import type { Cleared } from '../gate.ts';
import { type Cell, list, type Table } from './table.ts';

interface Numbers {
  columns: string[];
  rows: Cell[][];
}

const rounded = (value: number | null): number | null => (value === null ? null : Number(value.toFixed(3)));

function namedCells({
  rows,
  columns,
  cells,
}: Matrix<Cleared>): [row: string, column: string, count: number][] {
  const [down, across] = [rows, columns].map((groups) => new Map(groups.map(({ id, name }) => [id, name])));
  return cells.map(({ row, column, count }) => [down.get(row) ?? '', across.get(column) ?? '', count]);
}

const NUMBERS: Record<LandscapeChart, (landscape: Landscape<Cleared>) => Numbers> = {
  filings: ({ filings: { years, undated } }) => ({
    columns: ['year', 'count', 'incomplete'],
    rows: [
      ...years.map(({ year, count, incomplete }) => [year, count, incomplete]),
      ...(undated > 0 ? [[null, undated, null]] : []),
    ],
  }),
  jurisdictions: ({ jurisdictions }) => ({
    columns: ['jurisdiction', 'count'],
    rows: jurisdictions.map(({ name, count }) => [name, count]),
  }),
  owners: ({ owners }) => ({
    columns: ['by', 'owner', 'topic', 'count'],
    rows: [
      ...owners.rows.map(({ name, count }) => ['owner', name, null, count]),
      ...owners.columns.map(({ name, count }) => ['topic', null, name, count]),
      ...namedCells(owners).map((cell) => ['owner and topic', ...cell]),
    ],
  }),
  growth: ({ growth }) => ({
    columns: ['by', 'name', 'earlier_years', 'earlier', 'recent_years', 'recent', 'change'],
    rows: growth
      ? [
          { by: 'all', name: null, ...growth.all },
          ...growth.topics.map((row) => ({ by: 'topic', ...row })),
          ...growth.owners.map((row) => ({ by: 'owner', ...row })),
        ].map(({ by, name, earlier, recent, change }) => [
          ...[by, name, formatYears(growth.earlier), earlier],
          ...[formatYears(growth.recent), recent, rounded(change)],
        ])
      : [],
  }),
  newcomers: ({ newcomers }) => ({
    columns: ['owner', 'first_year', 'count'],
    rows: newcomers.map(({ name, firstYear, count }) => [name, firstYear, count]),
  }),
  citations: ({ citations }) => ({
    columns: ['by', 'citing', 'cited', 'count'],
    rows: [
      ...namedCells(citations.owners).map((cell) => ['owner', ...cell]),
      ...namedCells(citations.topics).map((cell) => ['topic', ...cell]),
    ],
  }),
  'key-patents': ({ keyPatents }) => ({
    columns: ['id', 'title', 'owner', 'year', 'citations', 'expected', 'ratio'],
    rows: keyPatents.map(({ id, title, owners, year, citations, expected, ratio }) => [
      ...[id, title, list(owners), year],
      ...[citations, rounded(expected), rounded(ratio)],
    ]),
  }),
};

/** Each row names its chart and unit, so that they survive sorting and pasting. What the source lacks is on the first. */
export function chartTable(
  landscape: Landscape<Cleared>,
  chart: LandscapeChart,
): Numbers & Pick<Table, 'name'> {
  const { columns, rows } = NUMBERS[chart](landscape);
  const { counts, lacks } = landscape.notes[chart];
  const filled = rows.length > 0 ? rows : [columns.map(() => null)];
  return {
    name: chart,
    columns: ['chart', 'counted_in', ...columns, 'note'],
    rows: filled.map((row, at) => [
      chart,
      landscape.unit,
      ...row,
      at === 0 ? [counts, ...lacks].join(' ') : null,
    ]),
  };
}

/** For a format that holds one table. */
export function stackTables(tables: Numbers[]): Table {
  const columns = [...new Set(tables.flatMap((table) => table.columns.slice(0, -1))), 'note'];
  return {
    name: 'landscape',
    columns,
    rows: tables.flatMap((table) => {
      const places = columns.map((column) => table.columns.indexOf(column));
      return table.rows.map((row) => places.map((at) => (at < 0 ? null : row[at])));
    }),
  };
}
