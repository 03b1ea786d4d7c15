import type { Source } from '../sources/source.ts';
import { sampleOf, type Row } from './grid.ts';
import type { Table } from './table.ts';
import { textLines } from './text.ts';

/** The tags of each column in the releases of the AMiner and DBLP citation networks. */
const TAGS = {
  id: ['index'],
  title: ['*'],
  abstract: ['!'],
  authors: ['@'],
  year: ['year', 't'],
  citationCount: ['citation'],
  venue: ['conf', 'c'],
  references: ['%'],
  affiliations: ['o'],
  arnetId: ['arnetid'],
};

const COLUMNS = Object.keys(TAGS);
const PREFIXES = Object.values(TAGS).flatMap((tags, column) =>
  tags.map((tag) => ({ prefix: `#${tag}`, column })),
);
const [AUTHORS, REFERENCES] = [COLUMNS.indexOf('authors'), COLUMNS.indexOf('references')];

export function looksLikeAminer(head: string): boolean {
  return /^#\*/m.test(head) && /^#index/m.test(head);
}

async function* aminerRows(source: Source, encoding?: string): AsyncGenerator<Row[]> {
  let row: Row | undefined;
  let previous = 0;
  for await (const lines of textLines(source, encoding)) {
    const rows: Row[] = [];
    for (const { number, text } of lines) {
      const tag = PREFIXES.find(({ prefix }) => text.startsWith(prefix));
      const repeated = tag && tag.column !== REFERENCES && row?.cells[tag.column] !== undefined;
      if (row && (repeated || text.trim() === '')) {
        rows.push(row);
        row = undefined;
      }
      if (tag) {
        row ??= { number, cells: [] };
        const value = text.slice(tag.prefix.length).trim();
        const cell = tag.column === AUTHORS && !value.includes(';') ? value.replaceAll(',', ';') : value;
        row.cells[tag.column] = row.cells[tag.column] ? `${row.cells[tag.column]};${cell}` : cell;
        previous = tag.column;
      } else if (row && !text.startsWith('#')) {
        row.cells[previous] += `\n${text.trim()}`;
      }
    }
    yield rows;
  }
  if (row) yield [row];
}

export async function aminerTable(source: Source, encoding?: string): Promise<Table> {
  const rows = (): AsyncIterable<Row[]> => aminerRows(source, encoding);
  return {
    source,
    format: 'AMiner text',
    typed: true,
    headed: true,
    preamble: 0,
    columns: COLUMNS,
    sample: await sampleOf(rows()),
    position: (row) => `line ${row.number}`,
    rows,
  };
}
