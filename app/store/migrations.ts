import type Database from 'better-sqlite3';
import { ANALYST_SCHEMA } from './schema/analyst.ts';
import { CORPUS_SCHEMA } from './schema/corpus.ts';
import { FORMAT_2 } from './schema/format-2.ts';
import { migrateAnnotations } from './schema/format-2-annotations.ts';
import { PREPARATION_SCHEMA } from './schema/preparation.ts';
import { RESULTS_SCHEMA } from './schema/results.ts';

/** SQL, or a function where SQL cannot do it. */
export type Migration = string | ((database: Database.Database) => void);

/** Entry n turns format n into format n + 1. A released entry never changes: add another. */
export const MIGRATIONS: readonly Migration[] = [
  CORPUS_SCHEMA + PREPARATION_SCHEMA + RESULTS_SCHEMA + ANALYST_SCHEMA,
  (database) => {
    database.exec(FORMAT_2);
    migrateAnnotations(database);
  },
];
