import { z } from 'zod';
import { type Filter, filter, rowId } from './filter.ts';
import type { AttachmentTally } from './ledger.ts';
import type { MethodMap } from './method.ts';

export interface RecentSearch {
  id: number;
  /** The query and the other conditions, in words. */
  description: string;
  at: string;
}

export interface SavedSearch extends RecentSearch {
  name: string;
  by: string;
}

export interface Searches {
  /** By name. */
  saved: SavedSearch[];
  /** The latest first. */
  recent: RecentSearch[];
}

export interface HitCounts {
  documents: number;
  /** Those that no other term finds. */
  unique: number;
  /** With the rest of their threads or patent families, as far as those are in the scope. */
  withThreads: number;
}

interface TermLine {
  /** From 1, blank lines included. */
  line: number;
  query: string;
}

export interface CountedTerm extends TermLine, HitCounts {
  reading: string;
  /** The earlier line that asks for the same. */
  repeats?: number;
  uniqueDocuments: Int32Array;
}

export interface RefusedTerm extends TermLine {
  error: string;
}

export interface HitReport {
  terms: (CountedTerm | RefusedTerm)[];
  /** Of any term. Its `unique` are those that just one finds. */
  total: HitCounts;
  totalDocuments: Record<keyof HitCounts, Int32Array>;
  scope: { description: string; documents: number; setAside: number; attachments: AttachmentTally };
}

/** The corpus's own words that a word of a query stands for, or is spelled like. */
export interface Expansions {
  /** The commonest first. `documents` is what the word finds in its phrase and field, under the filter. */
  words: { word: string; documents: number }[];
  /** How many rarer words were not looked at. */
  unlisted: number;
}

const name = z.string().trim().min(1).max(200);
const terms = z.string();

export const searchMethods = {
  'searches.list': { params: z.object({}), result: z.custom<Searches>() },
  /** It has an `analysis` only where it names clusters, topics or predictions, which belong to one. */
  'searches.filter': {
    params: z.object({ list: z.enum(['saved', 'recent']), id: rowId }),
    result: z.custom<Filter>(),
  },
  'searches.remember': { params: z.object({ filter }), result: z.void() },
  'searches.clearRecent': { params: z.object({}), result: z.void() },
  /** What the query finds under the filter, and the rest of those threads under the filter. */
  'searches.withThreads': { params: z.object({ query: z.string(), filter }), result: z.custom<Int32Array>() },
  /** `word` is a place in `expandableWords(query)`. */
  'searches.expansions': {
    params: z.object({ query: z.string(), word: rowId, filter }),
    result: z.custom<Expansions>(),
  },
  'edit.saveSearch': {
    params: z.object({ name, filter, replace: z.boolean().default(false) }),
    result: z.void(),
  },
  'edit.renameSearch': { params: z.object({ id: rowId, name }), result: z.void() },
  'edit.deleteSearch': { params: z.object({ id: rowId }), result: z.void() },
} satisfies MethodMap;

export const searchJobs = {
  readTerms: { params: z.object({ textFile: z.string().min(1) }), result: z.string() },
  /** `terms` has one query a line. */
  hitReport: {
    params: z.object({ terms, filter: filter.default({}), out: z.string().min(1).optional() }),
    result: z.custom<HitReport>(),
  },
} satisfies MethodMap;
