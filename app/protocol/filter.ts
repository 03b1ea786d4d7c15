import { z } from 'zod';
import { unit } from './families.ts';
import { MAIL_ROUTE_NAMES } from './mail-routes.ts';
import { MARK_NAMES } from './marks.ts';
import { classPrefix } from './patent-class.ts';
import { PATENT_ORDERS } from './patent-facts.ts';

/** The cluster of documents that fit none. Real clusters are numbered from 1. */
export const UNASSIGNED = 0;

export const rowId = z.int().nonnegative();
export const rowIds = z.union([z.array(rowId), z.instanceof(Int32Array<ArrayBufferLike>)]);
export const role = z.enum(['from', 'to', 'cc', 'bcc', 'author', 'inventor', 'applicant']);

/**
 * Messages between two people. `wrote`: the first sent it to the second, in To, Cc or Bcc. `corresponded`: either did.
 * `received`: both got it, and neither sent it.
 */
const exchange = z.object({
  kind: z.enum(['wrote', 'corresponded', 'received']),
  people: z.tuple([rowId, rowId]),
});
export type Exchange = z.infer<typeof exchange>;

/** Days in UTC; `since` is included and `until` is not. */
const dayRange = z.object({ since: z.number(), until: z.number() }).partial();
export type DayRange = z.infer<typeof dayRange>;

/** Both ends are included. */
const countRange = z.object({ min: z.int().nonnegative(), max: z.int().nonnegative() }).partial();
export type CountRange = z.infer<typeof countRange>;

const columnValue = z.object({ name: z.string(), value: z.string() });
export type ColumnValue = z.infer<typeof columnValue>;

/** The leaves of a filter. */
const conditions = z
  .object({
    /** In the grammar of app/query. */
    query: z.string(),
    /** Local dates (see wording/time-zone.ts); `since` is included and `until` is not. */
    since: z.number(),
    until: z.number(),
    /** Of this node's dates, those in its query too, where it is not the project's. */
    timeZone: z.string(),
    /** Every one of them is on the document. */
    people: z.array(rowId).max(32),
    /** That of the first of `people`. */
    role,
    /** Every one of them has that role on the document. */
    roles: z.array(z.object({ person: rowId, role })).max(32),
    /** It is an applicant, or one of its subsidiaries is. */
    owner: rowId,
    exchanges: z.array(exchange).max(32),
    /** From the first domain to the second, in To, Cc or Bcc. Subdomains stand apart. */
    domainTie: z.tuple([z.string(), z.string()]),
    /** By who is inside the organisation, or counsel, now. */
    mail: z.enum(MAIL_ROUTE_NAMES),
    /** One way in which a person is written. */
    spelling: rowId,
    custodian: z.string(),
    /** Any of them, in `run`. */
    clusters: z.array(rowId),
    /** A node of `run`'s tree, with its descendants. */
    topic: rowId,
    /** Only those that came after `run`'s fit, and were placed in it or found to fit nothing. */
    isNew: z.boolean(),
    /** Null asks for documents without a label. */
    label: z.string().nullable(),
    tag: z.string(),
    /** Only those with a note. */
    noted: z.boolean(),
    /** By `model`. */
    prediction: z.string(),
    /** A patent class, or the start of one. */
    class: z.string().overwrite(classPrefix),
    /** A patent's facts: see patent-facts.ts. One that is unknown lies in no range. */
    priority: dayRange,
    filed: dayRange,
    jurisdiction: z.string(),
    kind: z.string(),
    status: z.string(),
    familySize: countRange,
    cites: countRange,
    citedBy: countRange,
    /** One of a table's other columns has this value, alone or in a list. */
    column: columnValue,
    /** A thread or a patent family. */
    group: rowId,
    /** Kept from this file or folder, as it was named at import. Its duplicates were kept from another. */
    input: z.string(),
    /** Those that carry the file with this SHA-256, which lasts where a row number would not. */
    file: z.string().regex(/^[\da-f]{64}$/),
    /** Only the validation sample. */
    sample: z.boolean(),
    /** Only those that cite or are cited within the project. */
    linked: z.boolean(),
    /** Only those for which an import met two labels. */
    labelConflict: z.boolean(),
    mark: z.enum(MARK_NAMES),
    /** Only those that this rule sets aside. */
    setAsideBy: rowId,
    /** Documents that are set aside pass no filter unless one of its nodes has this or `setAsideBy`. */
    withSetAside: z.boolean(),
    /** In any node, it leaves out each message that another of the whole filter's documents contains. */
    skipContained: z.boolean(),
    /**
     * At the root, what lists and charts count: publications, unless it says otherwise. It is no condition, so an edit,
     * a removal or an analysis still takes every publication that passes.
     */
    unit,
    documents: rowIds,
    /** Only its members. At the root it takes the place of the caller's own analysis. */
    analysis: rowId,
    /** Default to the analysis's current run and latest model. */
    run: rowId,
    model: rowId,
  })
  .partial();

/**
 * The one description of a set of documents that every view shares: a tree, each of whose nodes asks for all that it
 * holds. A node's `run` and `model` also serve the nodes below it.
 */
export interface Filter extends z.infer<typeof conditions> {
  all?: Filter[];
  any?: Filter[];
  not?: Filter;
}

export const filter: z.ZodType<Filter, Filter> = conditions.extend({
  all: z.lazy(() => z.array(filter)).optional(),
  any: z.lazy(() => z.array(filter)).optional(),
  not: z.lazy(() => filter).optional(),
});

export interface StoredPerson {
  address: string;
  name: string;
}

type Renamed =
  | 'analysis'
  | 'people'
  | 'roles'
  | 'owner'
  | 'exchanges'
  | 'spelling'
  | 'group'
  | 'documents'
  | 'all'
  | 'any'
  | 'not';

/** A filter's node with spellings and documents' own ids in place of row numbers. */
export interface StoredNode extends Omit<Filter, Renamed | 'unit'> {
  /** With the name that it had then. */
  analysis?: { id: number; name: string };
  people?: StoredPerson[];
  roles?: { person: StoredPerson; role: z.infer<typeof role> }[];
  owner?: StoredPerson;
  exchanges?: { kind: Exchange['kind']; people: StoredPerson[] }[];
  spelling?: StoredPerson;
  /** A document of the thread or family. */
  group?: string;
  documents?: string[];
  all?: StoredNode[];
  any?: StoredNode[];
  not?: StoredNode;
}

/** A filter as a project keeps it. A change to what a leaf or a query means needs a new version, and a migration. */
export interface StoredFilter {
  version: 1;
  root: StoredNode;
  /** Tags that it names, and what they have been called since. Its own words stay as they were typed. */
  renamedTags?: { was: string; is: string }[];
  /** It named something that only removed documents had, and now matches nothing. */
  erased?: true;
}

export const order = z.enum([
  'relevance',
  'newest',
  'oldest',
  'title',
  /** Strongest members of their cluster first. */
  'typical',
  /** The strongest member of each cluster, then the second of each, and so on. */
  'varied',
  /** By the model's confidence, downwards or upwards. */
  'likely',
  'uncertain',
  /** The random order in which the validation sample was drawn. */
  'drawn',
  /** That of the filter's `documents`, such as a ranking. */
  'listed',
  ...PATENT_ORDERS,
]);

export type Order = z.infer<typeof order>;
