import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** The first analysis of every project, which always holds all of its documents. */
export const WHOLE_PROJECT = 1;

/**
 * Every quick call and every job takes this beside its own parameters, so the window adds it in one place. It then
 * sees that analysis’s documents, runs and models, unless a filter or a run names another.
 */
export const analysisScope = z.object({ analysis: rowId.optional() });
export type AnalysisScope = z.infer<typeof analysisScope>;

export interface AnalysisView {
  id: number;
  name: string;
  /** Null for the whole project. */
  parent: number | null;
  /** The filter that chose its documents among its parent's, in words. Empty for the whole project. */
  chosenBy: string;
  /** When it was made. Null for the whole project. */
  at: string | null;
  documents: number;
  /** How many of those are set aside. */
  setAside: number;
  runs: number;
  /** Its current run and its latest model. */
  run: number | null;
  model: number | null;
}

const id = rowId;
const name = z.string().trim().min(1).max(200);

/** Each change can be undone. */
export const analysisMethods = {
  /** The whole project first, and each analysis followed by those made from it. */
  'analyses.list': { params: z.object({}), result: z.custom<AnalysisView[]>() },
  /** The analysis that is meant: the one with this id, or that of the run or model, or the caller's own. */
  'analyses.resolve': {
    params: z.object({ id, run: rowId, model: rowId }).partial(),
    result: z.custom<AnalysisView>(),
  },
  /** Freezes what the filter finds in the caller's analysis, which becomes the parent. It has no run yet. */
  'analyses.create': { params: z.object({ name, filter }), result: z.custom<AnalysisView>() },
  'analyses.rename': { params: z.object({ id, name }), result: z.void() },
  /** With the analyses that were made from it. No document is deleted. */
  'analyses.delete': { params: z.object({ id }), result: z.void() },
  /** How many documents of later imports pass its filter and those of its trail. */
  'analyses.newer': { params: z.object({ id }), result: z.number() },
  /** Adds those, also to the analyses of its trail. Its runs stay as they are. */
  'analyses.takeIn': { params: z.object({ id }), result: z.custom<{ added: number }>() },
} satisfies MethodMap;
