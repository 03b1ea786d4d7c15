import { z } from 'zod';
import type { Span } from './documents.ts';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';
import { type Reference, suggestRequest } from './suggestion.ts';

export const CHART_FORMATS = ['xlsx', 'docx', 'json'] as const;
export const MAX_ELEMENTS = 60;
export const MAX_COLUMNS = 12;

/** Its span is in the text of all the claims, and begins with its number. */
export interface Claim extends Span {
  number: number;
  independent: boolean;
  /** The earlier claims that it refers to. A dependent claim has none if its reference is faulty. */
  dependsOn: number[];
  cancelled: boolean;
}

/** A claim that depends on several stands under the first of them, and one with none under the last independent claim. */
export interface ClaimNode extends Claim {
  dependents: ClaimNode[];
}

export type Decision = 'accepted' | 'rejected';

/** A document's closest passage to an element. */
export interface Match extends Reference {
  /** Word for word. */
  passage: string;
  /** From 0 to 1: how much of the element's wording the passage has. */
  score: number;
  /** Such as `abstract` or `claim 3`. */
  place: string;
  /** The matching words, as spans of `passage`. */
  marks: Span[];
  decision?: Decision;
}

export interface ChartElement {
  text: string;
  /** False where it has only words such as “a method comprising”. It then counts in no total. */
  searched: boolean;
  /** From all the documents, whether or not they are columns. Best first. */
  matches: Match[];
}

export interface ChartColumn extends Reference {
  title: string;
  date: number | null;
  /** In step with the elements. Null for nothing close. */
  cells: (Match | null)[];
}

/** Elements are numbered from 1. */
export interface Combination {
  ids: string[];
  covered: number[];
  missing: number[];
}

export interface ClaimChart {
  /** The number of the claim, and of all those in the draft. */
  claim: number;
  claims: number[];
  elements: ChartElement[];
  columns: ChartColumn[];
  /** `YYYY-MM-DD`, or empty. */
  before: string;
  /** The ids of the draft's own family, and of the draft itself. */
  leftOut: string[];
  /** How many documents `before` left out only because they have no date. */
  undated: number;
  /** How many documents could be charted, how many of them were read, and how many of those have a description. */
  eligible: number;
  read: number;
  described: number;
  revision: string;
}

const list = (label: string, help: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().trim().min(1)).default([]).meta({ label, help });

/** What the analyst makes of the chart. */
export const chartOptions = z.object({
  claim: z
    .int()
    .positive()
    .optional()
    .meta({ label: 'Claim', help: 'With --chart: which claim of the draft; by default the first.' }),
  element: list('Element', 'With --chart: an element, in place of those that Skein finds.'),
  column: list('Column', 'With --chart: the id of a document to chart, in place of those that Skein picks.'),
  accept: list('Accept', 'With --chart: a cell to accept, as an element’s number and an id: 2:US4383447A.'),
  reject: list('Reject', 'With --chart: a cell to reject, named in the same way.'),
});

export const chartRequest = suggestRequest
  .pick({
    textFile: true,
    queries: true,
    draft: true,
    top: true,
    before: true,
    family: true,
    out: true,
    revision: true,
  })
  .extend(chartOptions.shape);
export type ChartRequest = z.output<typeof chartRequest>;

export const claimMethods = {
  /** A document's independent claims, with their dependents. */
  'claims.tree': { params: z.object({ id: rowId }), result: z.custom<ClaimNode[]>() },
} satisfies MethodMap;

export const claimJobs = {
  /** Stores nothing. */
  chartClaim: { params: chartRequest, result: z.custom<ClaimChart>() },
} satisfies MethodMap;
