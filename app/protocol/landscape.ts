import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { Unit } from './families.ts';
import type { MethodMap } from './method.ts';

/** Each is a part of the screen, a section of the report and a table of the export. */
export const LANDSCAPE_CHARTS = {
  filings: 'Filings by year',
  jurisdictions: 'Jurisdictions',
  owners: 'Owners by topic',
  growth: 'Growth',
  newcomers: 'Newcomers',
  citations: 'Who cites whom',
  'key-patents': 'Key patents',
};
export type LandscapeChart = keyof typeof LANDSCAPE_CHARTS;
export const landscapeChart = z.enum(Object.keys(LANDSCAPE_CHARTS) as LandscapeChart[]);

export const landscapeOptions = z.object({
  topicsFrom: z.enum(['clusters', 'classes']).optional().meta({
    label: 'Topics from',
    help: 'What a landscape takes as its topics. By default the clusters, or the patent classes where there is no run.',
  }),
  period: z.int().min(1).max(50).optional().meta({
    label: 'Period',
    help: 'How many years a landscape counts as recent, for growth and newcomers. By default 5.',
  }),
});
export type LandscapeOptions = z.output<typeof landscapeOptions>;

export const landscapeRequest = landscapeOptions.extend({
  limit: z.int().positive().default(15).meta({
    label: 'Limit',
    help: 'How many owners, topics, jurisdictions and key patents to list.',
  }),
});
export type LandscapeRequest = z.output<typeof landscapeRequest>;

/** A patent may have several values of each. */
const dimension = z.enum(['owners', 'topics', 'jurisdictions']);
export type Dimension = z.infer<typeof dimension>;

const values = z.partialRecord(dimension, z.string());

/** What one number of a chart counts. */
const slice = z.object({
  has: values.optional(),
  /** It cites another of the filter's patents that has these. */
  cites: values.optional(),
  /** It has one of these among its publications. */
  documents: z.array(rowId).optional(),
  /** Both ends are included. Null asks for those without a date. */
  years: z.tuple([z.int(), z.int()]).nullable().optional(),
});
export type Slice = z.infer<typeof slice>;
export type Years = [first: number, last: number];

export interface Group<Name = string> {
  id: string;
  name: Name;
  count: number;
}

export interface Matrix<Name = string> {
  rows: Group<Name>[];
  columns: Group<Name>[];
  /** By the ids of the row and the column. Empty cells are left out. */
  cells: { row: string; column: string; count: number }[];
}

export interface Filings {
  years: { year: number; count: number; incomplete: boolean }[];
  undated: number;
}

export interface GrowthRow<Name = string> {
  id: string;
  name: Name;
  earlier: number;
  recent: number;
  /** 0.5 is half as many again. Null where there were none earlier. */
  change: number | null;
}

export interface Growth<Name = string> {
  earlier: Years;
  recent: Years;
  all: Omit<GrowthRow, 'id' | 'name'>;
  topics: GrowthRow<Name>[];
  owners: GrowthRow<Name>[];
}

export interface KeyPatent<Name = string> {
  /** Of a family, its most cited publication. */
  document: number;
  id: Name;
  title: Name;
  owners: Name[];
  /** Of its first publication. */
  year: number;
  citations: number;
  /** The mean of the project's patents of its age, and at least 1. */
  expected: number;
  ratio: number;
}

/** Every count is of `unit`. An export's `Name` is a string that has passed the gate. */
export interface Landscape<Name = string> {
  unit: Unit;
  total: number;
  publications: number;
  /** How many of the families no source names. */
  inferred: number;
  topicsFrom: 'clusters' | 'classes';
  /** The first day of the 18 months before the project's latest date. */
  incompleteFrom: string | null;
  filings: Filings;
  jurisdictions: Group<Name>[];
  /** Owners down, topics across. */
  owners: Matrix<Name>;
  /** Null where no patent has a date in either period. */
  growth: Growth<Name> | null;
  newcomers: (Group<Name> & { firstYear: number })[];
  /** The citing down, the cited across. A cell counts the citing patents. */
  citations: Record<'owners' | 'topics', Matrix<Name>>;
  keyPatents: KeyPatent<Name>[];
  /** For each chart, what it counts, and what the source lacks for it. */
  notes: Record<LandscapeChart, { counts: string; lacks: string[] }>;
}

export const CITATION_DIRECTIONS = ['cites', 'citedBy'] as const;
export type CitationDirection = (typeof CITATION_DIRECTIONS)[number];

export interface CitationNode {
  document: number;
  id: string;
  title: string;
  date: string | null;
  /** How many it leads on to, in the same direction. */
  count: number;
  /** Empty beyond the depth asked for, and where the tree has followed this patent already. */
  children: CitationNode[];
}

/** `generations` counts all that can be reached, however many steps away. */
export type CitationTree = { unit: Unit } & Record<
  CitationDirection,
  { nodes: CitationNode[]; generations: number }
>;

const inTree = z.object({ document: rowId, filter: filter.default({}) });

export const landscapeMethods = {
  'landscape.get': { params: landscapeRequest.extend({ filter }), result: z.custom<Landscape>() },
  /** The filter's documents behind one number. */
  'landscape.documents': {
    params: landscapeOptions.extend({ filter, slice }),
    result: z.custom<Int32Array>(),
  },
  /** It runs through the whole project. The filter only gives the unit. */
  'citations.tree': {
    params: inTree.extend({ depth: z.int().positive().default(1) }),
    result: z.custom<CitationTree>(),
  },
  /** The documents of all generations. */
  'citations.reach': {
    params: inTree.extend({ direction: z.enum(CITATION_DIRECTIONS) }),
    result: z.custom<Int32Array>(),
  },
} satisfies MethodMap;
