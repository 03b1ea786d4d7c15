import { sortByKey } from '../../numeric/radix-sort.ts';
import { maskOf, union } from '../../numeric/sorted-sets.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_WILDCARD_WORDS } from '../../protocol/limits.ts';
import { formatCount } from '../../wording/format.ts';
import { locate } from '../../query/locate.ts';
import { type Pattern, type Phrase, phrasesOf } from '../../query/tree.ts';
import { isLiteral, isPrefix, matcherOf, prefixOf } from '../../query/wildcards.ts';
import type { Project } from '../project.ts';

const COLUMNS = {
  document_search: ['title', 'text', 'claims', 'key'],
  party_search: ['name', 'address'],
  attachment_search: ['name'],
  file_search: ['text'],
} as const;

export type IndexName = keyof typeof COLUMNS;
export type Column<Name extends IndexName> = (typeof COLUMNS)[Name][number];

/** A place is (row × 4 + column) × this + the word's number in the column. A double holds it exactly. */
const COLUMN_SIZE = 2 ** 27;
const ROW_SIZE = 4 * COLUMN_SIZE;
/** Sorts after every character. */
const LAST = '\u{10ffff}';
/** Ranking costs rows × words, so wildcards share this many among them. */
const RANKED_WORDS = 100;
/** A word that most rows hold scores about a millionth, of which this keeps eight digits. */
const SCORE_SCALE = 2 ** 47;
/** More rows than this are handed to SQLite as a mask. */
const MOST_LISTED = 1000;

/** One FTS5 table. FTS5 answers for words, phrases and prefixes; all else is worked out from the places of words. */
export class WordIndex<Name extends IndexName> {
  readonly #project: Project;
  readonly #table: Name;
  readonly #columns: readonly Column<Name>[];

  constructor(project: Project, table: Name) {
    this.#project = project;
    this.#table = table;
    this.#columns = COLUMNS[table];
  }

  /** The rows in which the pattern stands, each once. */
  find(pattern: Pattern, columns = this.#columns): number[] {
    if (pattern.type === 'any')
      return Array.from(union(pattern.parts.map((part) => this.find(part, columns))));
    if (pattern.type === 'phrase' && isPlain(pattern))
      return this.#match(toExpression(pattern.terms), columns);
    if (pattern.type === 'phrase' && pattern.terms.length === 1)
      return Array.from(
        union(this.wordsFitting(pattern.terms[0]).map((word) => this.#match(quoted(word), columns))),
      );
    return this.#locate(pattern, (term) => this.#placesOf(term, columns));
  }

  /** Those of `rows` in which the pattern stands, counting only the words that `allows`. */
  findAmong(
    pattern: Pattern,
    column: Column<Name>,
    rows: Set<number>,
    allows: (row: number, word: number) => boolean,
  ): number[] {
    const isAllowed = (place: number): boolean =>
      rows.has(rowOf(place)) && allows(rowOf(place), place % COLUMN_SIZE);
    return rows.size === 0
      ? []
      : this.#locate(pattern, (term) => this.#placesOf(term, [column]).filter(isAllowed));
  }

  /** The rows that hold any of the patterns' words, by BM25 with these weights of the columns. */
  rank(patterns: Pattern[], weights: number[], rows?: Int32Array): Int32Array {
    const phrases = patterns.flatMap(phrasesOf);
    const wordsEach = Math.ceil(RANKED_WORDS / phrases.length);
    const expressions = phrases.flatMap((phrase) =>
      isPlain(phrase)
        ? toExpression(phrase.terms)
        : phrase.terms.flatMap((term) => this.#leadingWords(term, wordsEach).map(quoted)),
    );
    if (expressions.length === 0 || this.#isEmpty()) return new Int32Array();
    const among = rows && amongRows(rows);
    // Whole numbers leave SQLite fastest, and sorting them here takes linear time. The limit keeps the search apart.
    const [lists] = this.#project.rows<Record<'ids' | 'scores', string>>(
      `SELECT json_group_array(rowid) AS ids, json_group_array(score) AS scores FROM (
         SELECT rowid, CAST(bm25(${this.#table}, ${weights.join()}) * ${SCORE_SCALE} AS INTEGER) AS score FROM ${this.#table}
         WHERE ${this.#table} MATCH @words AND ${among?.test ?? 'true'} LIMIT -1)`,
      { words: [...new Set(expressions)].join(' OR '), among: among?.bound },
    );
    const [ids, scores] = [lists.ids, lists.scores].map((list) => JSON.parse(list) as number[]);
    return sortByKey(
      new Int32Array(ids.length).map((_, at) => at),
      scores,
    ).map((at) => ids[at]);
  }

  #isEmpty(): boolean {
    return this.#project.value(`SELECT 1 FROM ${this.#table}_docsize LIMIT 1`) === undefined;
  }

  #match(expression: string, columns: readonly Column<Name>[]): number[] {
    // Without a column to look for, FTS5 need not read where in a row a word stands.
    const among = columns === this.#columns ? '' : `{${columns.join(' ')}}: `;
    const sql = `SELECT json_group_array(rowid) FROM ${this.#table} WHERE ${this.#table} MATCH ?`;
    return JSON.parse(this.#project.value<string>(sql, among + expression) ?? '[]') as number[];
  }

  #locate(pattern: Pattern, placesOf: (term: string) => Float64Array): number[] {
    const rows = new Set<number>();
    for (const { starts } of locate(pattern, placesOf)) for (const start of starts) rows.add(rowOf(start));
    return [...rows];
  }

  #placesOf(term: string, columns: readonly Column<Name>[]): Float64Array {
    const numbers = columns.map((name) => `WHEN '${name}' THEN ${this.#columns.indexOf(name)}`);
    const select = `SELECT doc * ${ROW_SIZE} + CASE col ${numbers.join(' ')} END * ${COLUMN_SIZE} + offset
      FROM ${this.#table}_places WHERE col IN (${columns.map((name) => `'${name}'`).join()})`;
    const places = isPrefix(term)
      ? this.#project.column<number>(`${select} AND term BETWEEN ? AND ?`, ...rangeOf(term))
      : this.wordsFitting(term).flatMap((word) =>
          this.#project.column<number>(`${select} AND term = ?`, word),
        );
    return new Float64Array(places).sort();
  }

  #leadingWords(term: string, count: number): string[] {
    const typed = term.endsWith('~') ? [term.slice(0, -1)] : [];
    return [...typed, ...(typed.length < count ? this.wordsFitting(term) : [])].slice(0, count);
  }

  wordsFitting(term: string): string[] {
    if (isLiteral(term)) return [term];
    const words = this.#candidatesFor(term).flatMap((candidates) => candidates.filter(matcherOf(term)));
    if (words.length <= MAX_WILDCARD_WORDS || isPrefix(term)) return words;
    throw new SkeinError(
      'limit',
      `“${term}” stands for more than ${formatCount(MAX_WILDCARD_WORDS)} different words; give it more letters.`,
    );
  }

  countRows(word: string): number {
    return this.#project.value<number>(`SELECT doc FROM ${this.#table}_words WHERE term = ?`, word) ?? 0;
  }

  #candidatesFor(term: string): string[][] {
    const select = `SELECT term FROM ${this.#table}_words`;
    if (prefixOf(term))
      return [this.#project.column(`${select} WHERE term BETWEEN ? AND ?`, ...rangeOf(term))];
    const byLength = this.#project.cached(select, ['corpus'], null, () =>
      Map.groupBy(this.#project.column<string>(select), ({ length }) => length),
    );
    const isSlip = term.endsWith('~');
    return [...byLength].flatMap(([length, words]) =>
      !isSlip || Math.abs(length - (term.length - 1)) <= 1 ? [words] : [],
    );
  }
}

/** The plus keeps SQLite from running the search anew for each row. */
function amongRows(rows: Int32Array): { test: string; bound: unknown } {
  if (rows.length <= MOST_LISTED)
    return { test: '+rowid IN (SELECT value FROM json_each(@among))', bound: `[${rows.join()}]` };
  const size = rows.reduce((last, row) => Math.max(last, row), 0) + 1;
  return { test: `substr(@among, rowid + 1, 1) = x'01'`, bound: maskOf(rows, size) };
}

function rowOf(place: number): number {
  return Math.floor(place / ROW_SIZE);
}

function rangeOf(term: string): [string, string] {
  return [prefixOf(term), prefixOf(term) + LAST];
}

function isPlain({ terms }: Phrase): boolean {
  return terms.every((term) => isLiteral(term) || isPrefix(term));
}

/** A term holds only letters, digits and wildcards, so nothing in it can end the quotation. */
function quoted(term: string): string {
  return isLiteral(term) ? `"${term}"` : `"${prefixOf(term)}"*`;
}

function toExpression(terms: string[]): string {
  return terms.map(quoted).join(' + ');
}
