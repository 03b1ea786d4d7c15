import { SkeinError } from '../../protocol/errors.ts';
import { MAX_JSON_KEYS, MAX_TABLE_LINE_CHARACTERS } from '../../protocol/limits.ts';
import type { Source } from '../sources/source.ts';
import { sampleOf, type Row } from './grid.ts';
import type { Table } from './table.ts';
import { headText, textBlocks, textLines } from './text.ts';

type JsonObject = Record<string, unknown>;

export interface JsonRecord {
  number: number;
  position: string;
  /** Undefined where the line is broken or holds no object. */
  value?: JsonObject;
}

export const BROKEN_JSON = 'The record is not a valid JSON object.';

/** The keys under which an API's answer or an export holds its records. */
const ENVELOPES = ['data', 'results', 'records', 'items', 'documents', 'rows', 'links', 'edges'];

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function looksLikeJson(head: string): boolean {
  return /^\s*(?:\[\s*)?\{\s*"/.test(head) || /^[^\n]*\n\{"/.test(head);
}

/** One record a line, bare or inside an array. */
function isLineByLine(head: string): boolean {
  const isIndented = /^\s*\{[^\n]*[[{]\n/.test(head);
  const hasWholeLine = /^[[,]?\{.*\}[,\]]?[ \t]*$/m.test(head);
  // A patent's first line may be longer than the head.
  return (hasWholeLine && !isIndented) || /^\{".{2000}/.test(head);
}

/** Keeps the digits of ids above 2^53. */
function parseExactly(text: string): unknown {
  if (!/[:,[] ?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? context?.source : value,
  );
}

/** A data frame saved column by column, as pandas does by default, or as `columns` and `data`. */
function recordsOfFrame(frame: JsonObject): JsonObject[] | undefined {
  const { columns: names, data } = frame;
  if (Array.isArray(names) && Array.isArray(data) && data.every(Array.isArray))
    return data.map((row) => Object.fromEntries(names.map((name, at) => [String(name), row[at] ?? null])));
  const columns = Object.values(frame);
  if (columns.length < 2 || !columns.every((column) => isObject(column) || Array.isArray(column)))
    return undefined;
  const rows = Object.keys(columns[0]);
  const isColumn = (column: object): boolean =>
    Object.keys(column).join() === rows.join() && !Object.values(column).some(isObject);
  if (rows.length === 0 || !columns.every(isColumn)) return undefined;
  return rows.map((row) => ({
    ...(/\D/.test(row) && { id: row }),
    ...Object.fromEntries(Object.entries(frame).map(([name, column]) => [name, (column as JsonObject)[row]])),
  }));
}

/** `unread` gains the keys of an envelope's other lists of records. */
function unwrap(value: unknown, unread: Set<string>): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => unwrap(item, unread));
  if (!isObject(value)) return [value];
  const frame = recordsOfFrame(value);
  if (frame || ['id', 'title', 'text'].some((key) => key in value)) return frame ?? [value];
  const lists = Object.keys(value).filter((key) => Array.isArray(value[key]) && isObject(value[key][0]));
  const envelope = ENVELOPES.find((key) => lists.includes(key));
  if (envelope === undefined) return [value];
  for (const key of lists) if (key !== envelope) unread.add(key);
  return value[envelope] as unknown[];
}

function valuesOfLine(text: string, unread: Set<string>): unknown[] {
  try {
    return unwrap(parseExactly(`[${text.trim().replace(/^[[,]|[,\]]$/g, '')}]`), unread);
  } catch {
    return [undefined];
  }
}

async function wholeValues(
  source: Source,
  encoding: string | undefined,
  unread: Set<string>,
): Promise<unknown[]> {
  let text = '';
  for await (const block of textBlocks(source, encoding)) {
    text += block;
    if (text.length > MAX_TABLE_LINE_CHARACTERS) {
      throw new SkeinError('limit', 'The JSON is too large to read in one piece; save it as JSON Lines.');
    }
  }
  // Text copied from a web page ends in invisible characters, and `jq` writes objects one after another.
  const body = text.slice(0, Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);
  try {
    return unwrap(parseExactly(`[${body.replaceAll('\n}\n{', '},{')}]`), unread);
  } catch (error) {
    throw new SkeinError('input', 'The file is not valid JSON; it may have been cut short.', {
      cause: error,
    });
  }
}

/** The records of JSON Lines, of a JSON array, or of an API's answer. */
export async function* jsonRecords(
  source: Source,
  encoding?: string,
  unread = new Set<string>(),
): AsyncGenerator<JsonRecord[]> {
  let number = 0;
  const record = (value: unknown, line?: number): JsonRecord => ({
    number: ++number,
    position: line ? `line ${line}` : `record ${number}`,
    value: isObject(value) ? value : undefined,
  });
  if (!isLineByLine(headText(source, encoding))) {
    yield (await wholeValues(source, encoding, unread)).map((value) => record(value));
    return;
  }
  for await (const lines of textLines(source, encoding)) {
    yield lines.flatMap((line) => {
      const values = line.text.startsWith('```') ? [] : valuesOfLine(line.text, unread);
      return values.map((value) => record(value, values.length === 1 ? line.number : undefined));
    });
  }
}

/** A list is joined, and an object such as an author or a venue stands for its name. */
function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).join('; ');
  if (value === null) return '';
  if (!isObject(value)) return typeof value === 'string' ? value.trim() : JSON.stringify(value);
  const name = value.name ?? value.raw ?? value.text ?? value.$oid ?? value.$date;
  return name === undefined ? JSON.stringify(value) : cellOf(name);
}

/** Later DBLP releases hold an abstract as the positions of each word. */
function withAbstract(record: JsonObject): JsonObject {
  const { indexed_abstract: indexed, ...rest } = record;
  if (!isObject(indexed) || !isObject(indexed.InvertedIndex)) return record;
  const words = Object.entries(indexed.InvertedIndex).flatMap(([word, places]) =>
    Array.isArray(places) ? places.map((place) => ({ word, place: Number(place) })) : [],
  );
  words.sort((a, b) => a.place - b.place);
  return { abstract: words.map(({ word }) => word).join(' '), ...rest };
}

interface JsonRow extends Row {
  position: string;
}

export async function jsonTable(source: Source, encoding?: string): Promise<Table> {
  const columns: string[] = [];
  const indexes = new Map<string, number>();
  const unreadLists = new Set<string>();
  const rowOf = ({ number, position, value }: JsonRecord): JsonRow => {
    if (!value) return { number, position, cells: [], problem: BROKEN_JSON };
    if (columns.length > MAX_JSON_KEYS) {
      throw new SkeinError(
        'limit',
        `The records have more than ${MAX_JSON_KEYS} different keys, so they are not a table.`,
      );
    }
    const cells: string[] = [];
    for (const [key, item] of Object.entries(withAbstract(value))) {
      const index = indexes.get(key) ?? columns.push(key) - 1;
      indexes.set(key, index);
      cells[index] = cellOf(item);
    }
    return { number, position, cells };
  };
  async function* rows(): AsyncGenerator<Row[]> {
    for await (const records of jsonRecords(source, encoding, unreadLists)) yield records.map(rowOf);
  }
  return {
    source,
    format: isLineByLine(headText(source, encoding)) ? 'JSON Lines' : 'JSON',
    typed: true,
    headed: true,
    preamble: 0,
    unreadLists,
    columns,
    sample: await sampleOf(rows()),
    position: (row) => (row as JsonRow).position,
    rows,
  };
}
