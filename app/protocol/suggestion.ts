import { z } from 'zod';
import { type FamilyEvidence, unit, type Unit } from './families.ts';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

export const SUGGESTION_METHODS = {
  blend: 'Blend',
  joint: 'Subjects from text and links',
  nmf1: 'Subjects from text',
  nmf2: 'Subjects from text, refitted',
  tfidf: 'Weighted words',
  words: 'Shared words',
};
export type SuggestionMethod = keyof typeof SUGGESTION_METHODS;

/** The methods that have subjects to compare. */
export const COMPARING_METHODS: readonly SuggestionMethod[] = ['joint', 'nmf1', 'nmf2'];

const comparison = z.enum(['cosine', 'product']);
export type Comparison = z.infer<typeof comparison>;

/** A text that is not in the project. */
const draft = z.object({
  id: z.string().default('draft'),
  title: z.string().default(''),
  text: z.string(),
  claims: z.string().default(''),
  /** The id of its patent family, or of a document in that family. */
  family: z.string().default(''),
});
export type Draft = z.output<typeof draft>;

const suggestionOptions = z.object({
  top: z
    .int()
    .positive()
    .default(20)
    .meta({ label: 'How many', help: 'How many documents to suggest for each text.' }),
  before: z
    .string()
    .optional()
    .meta({ label: 'Dated before', help: 'Only documents dated before this day, such as a priority date.' }),
  family: z.string().optional().meta({
    label: 'Own family',
    help: 'Leaves out this patent family, or the family of the document with this id.',
  }),
  relevant: z.array(z.string()).default([]).meta({
    label: 'Relevant',
    help: 'The id of a document that is relevant to the text. It comes first, and those like it rise.',
  }),
  irrelevant: z.array(z.string()).default([]).meta({
    label: 'Not relevant',
    help: 'The id of a document that is not relevant. It is left out, and those like it fall.',
  }),
  unit: unit.default('family').meta({
    label: 'Unit',
    help: 'Suggest each patent family once, by its best publication, or every publication.',
  }),
  method: z
    .enum(Object.keys(SUGGESTION_METHODS) as SuggestionMethod[])
    .default('blend')
    .meta({
      label: 'Method',
      help: 'blend joins words, subjects and citations; the others use subjects alone or words alone, for comparison.',
      advanced: true,
    }),
  compare: comparison.default('cosine').meta({
    label: 'Compare subjects by',
    help: 'For the methods that use subjects alone: the cosine or the inner product.',
    advanced: true,
  }),
});
export type SuggestionOptions = z.output<typeof suggestionOptions>;

/** Exactly one of these. */
const draftSource = z.object({
  textFile: z
    .string()
    .min(1)
    .optional()
    .meta({ label: 'Text file', help: 'A PDF, Word or plain text file that holds one new text.' }),
  queries: z
    .string()
    .min(1)
    .optional()
    .meta({ label: 'Queries', help: 'A table of new texts, with the columns id, title and text.' }),
  draft: draft.optional(),
});
export type DraftSource = z.output<typeof draftSource>;

export const LIST_FORMATS = ['xlsx', 'csv', 'json'] as const;

export const suggestRequest = draftSource.extend(suggestionOptions.shape).extend({
  out: z
    .string()
    .min(1)
    .optional()
    .meta({ label: 'File', help: 'Also write the list to this CSV, XLSX or JSON file.' }),
  /** That of a list already shown. The request is refused if it could now give another. */
  revision: z.string().optional(),
});

/** A document by the project's number and by the input's own id. */
export interface Reference {
  document: number;
  id: string;
}

export interface Reasons {
  /** Those that it shares with the text, the most telling first. */
  words: string[];
  /** The keywords of a subject that both have, or none. */
  subject: string[];
  /** Documents that are like the text and cite this one, the most alike first. */
  citedBy: Reference[];
  /** Documents that are like the text and are cited by this one. */
  cites: Reference[];
}

export interface Suggestion extends Reference {
  /** Higher is better. The blend's scores for one text add up to 1 over all documents. */
  score: number;
  title: string;
  date: number | null;
  /** The TF-IDF cosine with the text. */
  similarity: number;
  reasons: Reasons;
  /** The other publications of its family that it stands for, best first. */
  folded: Reference[];
  /** Why that family was inferred, if it was. */
  inferred: FamilyEvidence | null;
}

/** The documents for one text, best first. */
export interface Ranking {
  query: string;
  /** The first hundred at most. */
  leading: Suggestion[];
  /** Any others, without reasons. */
  further: { ids: string[]; scores: Float32Array };
  /** The text's own family, which was left out. */
  family: Reference[];
  /** The documents that were marked, on which the order of the rest depends. */
  marks: Record<'relevant' | 'irrelevant', Reference[]>;
  /** The text itself, where it was added to the project. It too was left out. */
  itself: Reference | null;
}

export interface Suggestions {
  rankings: Ranking[];
  /** How many held-out documents the blend's weights were fitted on. With none they are the fixed ones. */
  fittedOn: number;
  /** How many documents `before` left out only because they have no date. */
  undated: number;
  /** Absent where the project has no patent family to fold. */
  unit?: Unit;
  /** Changes with anything in the project that a ranking depends on. */
  revision: string;
}

export interface SimilarDocument {
  document: number;
  similarity: number;
  words: string[];
}

export const suggestionMethods = {
  /** Null where the job `suggest` has to answer, since something must be fitted first. */
  'suggestions.find': { params: suggestionOptions.extend({ draft }), result: z.custom<Suggestions | null>() },
  'suggestions.ready': { params: z.object({}), result: z.boolean() },
  'suggestions.revision': { params: z.object({}), result: z.string() },
  /** The row of H that a new text would have in a run, for `map.place`. */
  'suggestions.memberships': { params: z.object({ run: rowId, draft }), result: z.custom<number[]>() },
  /** By their words, the most alike first. Its own thread or family is left out. */
  'documents.similar': {
    params: z.object({
      id: rowId,
      limit: z.int().positive().max(200).default(20),
      unit: unit.default('family'),
    }),
    result: z.custom<SimilarDocument[]>(),
  },
} satisfies MethodMap;

export const suggestionJobs = {
  /** Fits what the blend needs, and keeps it until the corpus changes. */
  prepareSuggestions: { params: z.object({}), result: z.void() },
  /** The text of a file, for the window to show as a draft. Stores nothing. */
  readDraft: { params: z.object({ textFile: z.string().min(1) }), result: z.string() },
  suggest: { params: suggestRequest, result: z.custom<Suggestions>() },
  /** Adds the new texts to the project as documents. */
  keepDrafts: { params: draftSource, result: z.custom<{ kept: number }>() },
} satisfies MethodMap;
