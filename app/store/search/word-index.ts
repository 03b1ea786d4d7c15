import { SkeinError } from '../../protocol/errors.ts';
import { MAX_WILDCARD_WORDS } from '../../protocol/limits.ts';
import { formatCount } from '../../protocol/wording.ts';
import { locate } from '../../query/locate.ts';
import { type Pattern, type Phrase, phrasesOf } from '../../query/tree.ts';
import { isLiteral, isPrefix, matcherOf, prefixOf } from '../../query/wildcards.ts';
import type { Project } from '../project.ts';

const COLUMNS = {
  document_search: ['title', 'text', 'claims', 'key'],
  party_search: ['name', 'address'],
  attachment_search: ['name'],
} as const;

type Table = keyof typeof COLUMNS;
export type Column<Name extends Table> = (typeof COLUMNS)[Name][number];

/** A place is (row × 4 + column) × this + the word's number in the column. A double holds it exactly. */
const COLUMN_SIZE = 2 ** 27;
const ROW_SIZE = 4 * COLUMN_SIZE;
/** Sorts after every character. */
const LAST = '\u{10ffff}';
/** So many of a wildcard's words take part in ranking. */
const RANKED_WORDS = 16;

/** One FTS5 table. FTS5 answers for words, phrases and prefixes; all else is worked out from the places of words. */
export class WordIndex<Name extends Table> {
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
    if (pattern.type !== 'phrase' || !isPlain(pattern))
      return this.#locate(pattern, (term) => this.#placesOf(term, columns));
    const sql = `SELECT rowid FROM ${this.#table} WHERE ${this.#table} MATCH ?`;
    return this.#project.column(sql, `{${columns.join(' ')}}: ${toExpression(pattern.terms)}`);
  }

  /** As `find`, counting only the words that `allows`. It is asked only of rows that match otherwise. */
  findAmong(
    pattern: Pattern,
    column: Column<Name>,
    allows: (row: number, word: number) => boolean,
  ): number[] {
    const rows = new Set(this.find(pattern, [column]));
    const isAllowed = (place: number): boolean =>
      rows.has(rowOf(place)) && allows(rowOf(place), place % COLUMN_SIZE);
    return this.#locate(pattern, (term) => this.#placesOf(term, [column]).filter(isAllowed));
  }

  /** Those of `rows` that hold any of the patterns' words, by BM25 with these weights of the columns. */
  rank(patterns: Pattern[], rows: Int32Array, weights: number[]): number[] {
    const expressions = patterns
      .flatMap(phrasesOf)
      .flatMap((phrase) =>
        isPlain(phrase)
          ? toExpression(phrase.terms)
          : phrase.terms.flatMap((term) => this.#wordsFitting(term).slice(0, RANKED_WORDS).map(quoted)),
      );
    if (expressions.length === 0) return [];
    // The plus keeps SQLite from running the search anew for each row.
    return this.#project.column(
      `SELECT rowid FROM ${this.#table} WHERE ${this.#table} MATCH ? AND +rowid IN (SELECT value FROM json_each(?))
       ORDER BY bm25(${this.#table}, ${weights.join()}), rowid`,
      [...new Set(expressions)].join(' OR '),
      `[${rows.join()}]`,
    );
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
      : this.#wordsFitting(term).flatMap((word) =>
          this.#project.column<number>(`${select} AND term = ?`, word),
        );
    return new Float64Array(places).sort();
  }

  #wordsFitting(term: string): string[] {
    if (isLiteral(term)) return [term];
    const select = `SELECT term FROM ${this.#table}_words`;
    const candidates = prefixOf(term)
      ? this.#project.column<string>(`${select} WHERE term BETWEEN ? AND ?`, ...rangeOf(term))
      : this.#project.cached(select, ['corpus'], null, () => this.#project.column<string>(select));
    const words = candidates.filter(matcherOf(term));
    if (words.length <= MAX_WILDCARD_WORDS || isPrefix(term)) return words;
    throw new SkeinError(
      'limit',
      `“${term}” stands for more than ${formatCount(MAX_WILDCARD_WORDS)} different words; give it more letters.`,
    );
  }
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
