import type Database from 'better-sqlite3';
import { ANALYST_SCHEMA } from './schema/format-1/analyst.ts';
import { CORPUS_SCHEMA } from './schema/format-1/corpus.ts';
import { PREPARATION_SCHEMA } from './schema/format-1/preparation.ts';
import { RESULTS_SCHEMA } from './schema/format-1/results.ts';
import { migrateToFormat2 } from './schema/format-2/migrate.ts';

/** SQL, or a function where SQL cannot do it. */
export type Migration = string | ((database: Database.Database) => void);

/** Entry n turns format n into format n + 1. A released entry never changes: add another. */
export const MIGRATIONS: readonly Migration[] = [
  CORPUS_SCHEMA + PREPARATION_SCHEMA + RESULTS_SCHEMA + ANALYST_SCHEMA,
  migrateToFormat2,
];
