import { ANALYST_SCHEMA } from './schema/analyst.ts';
import { CORPUS_SCHEMA } from './schema/corpus.ts';
import { FORMAT_2 } from './schema/format-2.ts';
import { PREPARATION_SCHEMA } from './schema/preparation.ts';
import { RESULTS_SCHEMA } from './schema/results.ts';

/** Entry n turns format n into format n + 1. A released entry never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  CORPUS_SCHEMA + PREPARATION_SCHEMA + RESULTS_SCHEMA + ANALYST_SCHEMA,
  FORMAT_2,
];
