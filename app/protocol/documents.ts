import { z } from 'zod';
import type { Attachment, AttachmentMatch } from './attachment-views.ts';
import { type Filter, filter, order, role, rowId, rowIds } from './filter.ts';
import type { Mark } from './marks.ts';
import type { MethodMap } from './method.ts';
import { type Coverage, FACTS, type PatentRow } from './patent-facts.ts';
import type { DocumentKind, Origin, Role } from './records.ts';
import type { Losses } from './sources.ts';
import type { Family } from './families.ts';

/** UTF-16 offsets; `end` is not included. */
export interface Span {
  start: number;
  end: number;
}

/** Text that the models do not read. `kind` says why: `quote`, `signature` and so on. */
export interface RemovedSpan extends Span {
  kind: string;
}

/** Where the query matches, ascending and apart. */
export type TextMatches = Record<'title' | 'text' | 'claims', Span[]>;

export interface DocumentRow {
  /** The project's own number, which all calls use. */
  id: number;
  /** The id in the input and in exports. */
  key: string;
  kind: DocumentKind;
  title: string;
  titleMatches: Span[];
  date: number | null;
  /** `date` on the clocks of the project's zone, which is what to show. See wording/time-zone.ts. */
  localDate: number | null;
  /** The sender, or the first applicant or author. */
  byline: string;
  /** Of a message, in any role. */
  recipients: { first: string; count: number } | null;
  /** Around the first match of the query, or else the opening words. */
  snippet: string;
  snippetMatches: Span[];
  /** Those that match by their text come first. */
  attachmentMatches: AttachmentMatch[];
  /** In the whole project. Null where it has no other publication of this patent. */
  family: Family | null;
  cluster: number | null;
  /** It came after the run's fit, and was placed in it. */
  isNew: boolean;
  label: string | null;
  tags: string[];
  hasNote: boolean;
  prediction: string | number | null;
  confidence: number | null;
  patent: PatentRow | null;
}

export interface Participant {
  person: number;
  /** The spelling on this document. */
  party: number;
  role: Role;
  name: string;
  address: string;
}

export interface DocumentView extends DocumentRow {
  text: string;
  /** Unsanitised. */
  html: string | null;
  claims: string;
  /** A patent's, a paragraph a line. */
  description: string;
  matches: TextMatches;
  /** In step with `participants`. */
  participantMatches: boolean[];
  /** Spans of `text`. */
  removed: RemovedSpan[];
  participants: Participant[];
  /** Its date is more than a day. */
  hasTime: boolean;
  /** Minutes east of UTC on the sender's clock. */
  zoneOffset: number | null;
  attachments: string[];
  /** Its attachments and their members, or a loose document's own file. */
  files: Attachment[];
  marks: Mark[];
  classes: string[];
  fields: Record<string, string>;
  /** Every place where it was found, the kept copy first. */
  origins: Origin[];
  /** Its thread or family, oldest first, itself included. */
  group: { id: number; documents: number[] } | null;
  cites: number[];
  citedBy: number[];
  attachedTo: number | null;
  series: { steps: number[]; values: number[]; dated?: true } | null;
}

export interface Count<Value> {
  value: Value;
  count: number;
}

export interface PersonCount {
  id: number;
  name: string;
  address: string;
  count: number;
}

export interface Timeline {
  /** The start of each month that has documents, as a local date, ascending. */
  months: Count<number>[];
  undated: number;
}

/** How much of a document one cluster accounts for. */
export interface Share {
  cluster: number;
  share: number;
}

export const facet = z.enum([
  'cluster',
  'topic',
  'label',
  'tag',
  'prediction',
  'custodian',
  'class',
  ...FACTS,
]);
export type Facet = z.infer<typeof facet>;

const query = z.string().default('');

export const documentMethods = {
  'documents.find': {
    params: z.object({ filter, order: order.default('relevance') }),
    result: z.custom<Int32Array>(),
  },
  /** How many `documents.find` would give. */
  'documents.count': { params: z.object({ filter }), result: z.custom<number>() },
  /** A stretch of `documents.find`; `end` is not included. */
  'documents.page': {
    params: z.object({ filter, order: order.default('relevance'), start: rowId.default(0), end: rowId }),
    result: z.custom<{ total: number; ids: Int32Array }>(),
  },
  /** Where a document stands in `documents.find`, or −1. */
  'documents.position': {
    params: z.object({ filter, order: order.default('relevance'), id: rowId }),
    result: z.custom<number>(),
  },
  /** Each row of `documents.find` that stands for others of its family, with those. */
  'documents.folded': {
    params: z.object({ filter, order: order.optional() }),
    result: z.custom<[number, number[]][]>(),
  },
  /** In the order asked for. */
  'documents.rows': { params: z.object({ ids: rowIds, query }), result: z.custom<DocumentRow[]>() },
  /** By the ids of the input and of exports, former ones too. One that the project does not have is refused. */
  'documents.withIds': { params: z.object({ ids: z.array(z.string()) }), result: z.custom<number[]>() },
  'documents.get': { params: z.object({ id: rowId, query }), result: z.custom<DocumentView>() },
  'documents.shares': { params: z.object({ id: rowId }), result: z.custom<Share[]>() },
  /** What removing the filter's documents would delete. */
  'documents.losses': { params: z.object({ filter }), result: z.custom<Losses>() },
  'documents.timeline': { params: z.object({ filter }), result: z.custom<Timeline>() },
  /** Commonest first. A cluster's value is its number as text. */
  'documents.counts': { params: z.object({ filter, facet }), result: z.custom<Count<string>[]>() },
  /** The names of the tables' other columns. */
  'documents.columns': { params: z.object({}), result: z.custom<string[]>() },
  /** The values of one of those, commonest first. */
  'documents.columnCounts': {
    params: z.object({ filter, column: z.string() }),
    result: z.custom<Count<string>[]>(),
  },
  'documents.coverage': { params: z.object({ filter }), result: z.custom<Coverage>() },
  /** The leaf for a condition as it is typed after a query's field. One that the project cannot answer is refused. */
  'documents.condition': {
    params: z.object({ on: z.enum([...FACTS, 'column']), text: z.string() }),
    result: z.custom<Filter>(),
  },
  /** Who is on these documents most often, other than the filter's own people. */
  'documents.people': {
    params: z.object({ filter, roles: z.array(role).optional(), limit: z.int().positive().default(12) }),
    result: z.custom<PersonCount[]>(),
  },
} satisfies MethodMap;
