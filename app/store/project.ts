import { hash } from 'node:crypto';
import type Database from 'better-sqlite3';
import { absolutePath } from '../paths/spelling.ts';
import { WHOLE_PROJECT } from '../protocol/analyses.ts';
import type { Area } from '../protocol/overview.ts';
import { IN_MEMORY, openFile, type OpenOptions } from './file.ts';

/** Positional values, or one object of named ones. */
type Bindings = unknown[];

/** A typed array would be written out as an object with a key for each entry. */
function withDigests(_: string, value: unknown): unknown {
  return value instanceof Int32Array ? hash('sha1', value) : value;
}

/** An open project file. Only this folder writes SQL against it. */
export class Project {
  readonly path: string;
  /** The analysis that its holder means wherever none is named. See resolveAnalysis. */
  readonly analysis: number;
  /** Whether its holder also sees the documents that are set aside. */
  readonly withSetAside: boolean;
  /** Who signs its holder's work, in place of the user's setting. */
  readonly reviewer?: string;
  readonly #database: Database.Database;
  readonly #statements: Map<string, Database.Statement>;
  /** Those that give only their first column. */
  readonly #plucked: Map<string, Database.Statement>;
  readonly #cache: Map<string, { areas: readonly Area[]; stamp: string; value: unknown }>;

  /** Opens a file, or shares the connection of an open project. */
  constructor(
    source: string | undefined | Project,
    options: OpenOptions & { reviewer?: string } = {},
    { analysis = WHOLE_PROJECT, withSetAside = false } = {},
  ) {
    this.analysis = analysis;
    this.withSetAside = withSetAside;
    this.reviewer = source instanceof Project ? source.reviewer : options.reviewer;
    if (source instanceof Project) {
      this.path = source.path;
      this.#database = source.#database;
      this.#statements = source.#statements;
      this.#plucked = source.#plucked;
      this.#cache = source.#cache;
    } else {
      this.path = source === undefined ? IN_MEMORY : absolutePath(source);
      this.#database = openFile(this.path, options);
      this.#statements = new Map();
      this.#plucked = new Map();
      this.#cache = new Map();
    }
  }

  get isInTransaction(): boolean {
    return this.#database.inTransaction;
  }

  within(analysis: number): Project {
    return analysis === this.analysis
      ? this
      : new Project(this, {}, { analysis, withSetAside: this.withSetAside });
  }

  seeingSetAside(withSetAside = true): Project {
    return withSetAside === this.withSetAside
      ? this
      : new Project(this, {}, { analysis: this.analysis, withSetAside });
  }

  /** For what is cached alike for every analysis, and whatever is set aside. */
  get shared(): Project {
    return this.within(WHOLE_PROJECT).seeingSetAside(false);
  }

  run(sql: string, ...bindings: Bindings): Database.RunResult {
    return this.#prepare(sql).run(...bindings);
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller states what its SQL returns
  row<Row>(sql: string, ...bindings: Bindings): Row | undefined {
    return this.#prepare(sql).get(...bindings) as Row | undefined;
  }

  rows<Row>(sql: string, ...bindings: Bindings): Row[] {
    return this.#prepare(sql).all(...bindings) as Row[];
  }

  /** The first column of the first row. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- as in row
  value<Value>(sql: string, ...bindings: Bindings): Value | undefined {
    return this.#preparePlucked(sql).get(...bindings) as Value | undefined;
  }

  column<Value>(sql: string, ...bindings: Bindings): Value[] {
    return this.#preparePlucked(sql).all(...bindings) as Value[];
  }

  /** A single column of ids, in no promised order. As one row of JSON it leaves SQLite several times faster. */
  integers(sql: string, ...bindings: Bindings): Int32Array {
    const list = `WITH found (id) AS (${sql}) SELECT json_group_array(id) FROM found WHERE id NOT NULL`;
    return new Int32Array(JSON.parse(this.value<string>(list, ...bindings) ?? '[]') as number[]);
  }

  /** Streams rows. Nothing can be written through this connection until the iteration ends. */
  each<Row>(sql: string, ...bindings: Bindings): IterableIterator<Row> {
    return this.#database.prepare(sql).iterate(...bindings) as IterableIterator<Row>;
  }

  /** One transaction, which tells every process that `areas` have changed. May be nested. */
  write<Result>(areas: readonly Area[], work: () => Result): Result {
    const transaction = this.#database.transaction(() => {
      for (const area of areas)
        this.run(
          'INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET revision = revision + 1',
          area,
        );
      return work();
    });
    try {
      const result = transaction.immediate();
      // What was cached in the middle of the work bears the new revision already.
      for (const [name, kept] of this.#cache)
        if (kept.areas.some((area) => areas.includes(area))) this.#cache.delete(name);
      return result;
    } catch (error) {
      this.#cache.clear();
      throw error;
    }
  }

  /** One transaction across awaits. Other writers wait until it ends. */
  async atomically<Result>(work: () => Promise<Result>, { keep = true } = {}): Promise<Result> {
    this.run('BEGIN IMMEDIATE');
    try {
      const result = await work();
      if (keep) this.run('COMMIT');
      return result;
    } finally {
      if (this.#database.inTransaction) this.run('ROLLBACK');
      // Revisions that were rolled back will be counted again.
      this.#cache.clear();
    }
  }

  /** Sees one state of the project, whatever other processes commit meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#database.transaction(work).deferred();
  }

  /** Apart from other statements, since a pragma may act when it is prepared. */
  pragma<Row>(setting: string): Row[] {
    return this.#database.pragma(setting) as Row[];
  }

  /** Rises with every row that this connection writes. */
  rowsWritten(): number {
    return this.value<number>('SELECT total_changes()') ?? 0;
  }

  /** Differs after any write, by this process or another. */
  version(): string {
    return `${this.rowsWritten()} ${this.value<number>('PRAGMA data_version')}`;
  }

  revisions(): Partial<Record<Area, number>> {
    const rows = this.rows<{ area: Area; revision: number }>('SELECT area, revision FROM revisions');
    return Object.fromEntries(rows.map(({ area, revision }) => [area, revision]));
  }

  /** Keeps one value under `name` until one of `areas` changes or another `variant` or analysis is asked for. */
  cached<Value>(name: string, areas: readonly Area[], variant: unknown, compute: () => Value): Value {
    const revisions = this.revisions();
    const members = this.analysis === WHOLE_PROJECT ? null : [this.analysis, revisions.analyses];
    const stamp = JSON.stringify(
      [areas.map((area) => revisions[area]), variant, members, this.withSetAside],
      withDigests,
    );
    const kept = this.#cache.get(name);
    if (kept?.stamp === stamp) return kept.value as Value;
    this.#cache.delete(name);
    const value = compute();
    this.#cache.set(name, { areas, stamp, value });
    return value;
  }

  close(): void {
    this.#database.close();
  }

  #prepare(sql: string): Database.Statement {
    return this.#statements.get(sql) ?? remember(this.#statements, this.#database.prepare(sql));
  }

  #preparePlucked(sql: string): Database.Statement {
    return this.#plucked.get(sql) ?? remember(this.#plucked, this.#database.prepare(sql).pluck());
  }
}

function remember(
  statements: Map<string, Database.Statement>,
  statement: Database.Statement,
): Database.Statement {
  statements.set(statement.source, statement);
  return statement;
}
