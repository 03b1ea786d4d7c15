import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** Sets aside the documents that a filter found when the rule was made. Rules may overlap. */
export interface SetAsideRule {
  id: number;
  at: string;
  reason: string;
  /** The filter in words. */
  description: string;
  documents: number;
  /** Those that no other rule in force holds, and so would come back with this one. */
  exclusive: number;
}

export interface SetAsideResult {
  rule: SetAsideRule;
  /** In the project, by all rules. */
  setAside: number;
}

export interface RestoreResult {
  restored: number;
  /** Of the rules' documents, those that another rule keeps aside. */
  stillAside: number;
  setAside: number;
}

/** A field of every request that reads documents. */
export const withSetAside = z
  .boolean()
  .optional()
  .meta({ label: 'With those set aside', help: 'Bring in the documents that are set aside.' });

const reason = z.string().trim().min(1).max(500);

export const setAsideMethods = {
  'setAside.rules': { params: z.object({}), result: z.custom<SetAsideRule[]>() },
  /** How many more documents the filter would find with those set aside. */
  'setAside.count': { params: z.object({ filter }), result: z.number() },
  'edit.setAside': { params: z.object({ filter, reason }), result: z.custom<SetAsideResult>() },
  'edit.restore': { params: z.object({ rules: z.array(rowId).min(1) }), result: z.custom<RestoreResult>() },
} satisfies MethodMap;
