import { z } from 'zod';
import type { ClusterResult } from './clusters.ts';
import { filter, rowId } from './filter.ts';
import { LANDSCAPE_CHARTS, landscapeChart, landscapeOptions } from './landscape.ts';
import { loadFileOptions, type LoadFileSummary } from './load-files.ts';
import type { MethodMap } from './method.ts';
import { plancOptions, type PlancSummary } from './planc.ts';

const TABLE_FORMATS = ['csv', 'xlsx', 'json', 'tsv', 'jsonl'] as const;
const MATRIX_FORMATS = ['mtx', 'txt'] as const;

export interface ExportKind {
  title: string;
  /** The extensions that it may have, the usual one first. */
  formats: readonly string[];
  /** A new folder may have any name, and a file that is known by its content any that promises nothing else. */
  target?: 'folder' | 'signed file';
  /** It holds links or files of single publications, which no family could stand for. */
  neverFolded?: true;
  /** It counts families unless asked not to, where a data file has a row for each publication. */
  foldedByDefault?: true;
  takesPseudonyms?: true;
  canOmitText?: true;
  /** It is of a whole run. */
  takesNoFilter?: true;
  /** The settings that no other kind has, and what is said when another is given them. */
  own?: { settings: readonly string[]; refusal: string };
}

const DRAWN_UP = { takesPseudonyms: true, canOmitText: true, foldedByDefault: true } as const;

export const EXPORTS = {
  report: { title: 'Report', formats: ['html', 'pdf'], ...DRAWN_UP },
  documents: { title: 'Documents', formats: [...TABLE_FORMATS, 'mbox'] },
  clusters: { title: 'Clusters', formats: TABLE_FORMATS },
  topics: { title: 'Topics', formats: TABLE_FORMATS },
  people: { title: 'People', formats: TABLE_FORMATS },
  owners: { title: 'Owners', formats: TABLE_FORMATS },
  correspondents: { title: 'Correspondents', formats: TABLE_FORMATS },
  ties: { title: 'Ties', formats: TABLE_FORMATS, takesPseudonyms: true },
  domains: { title: 'Domains', formats: TABLE_FORMATS, takesPseudonyms: true },
  custodians: { title: 'Custodians by month', formats: TABLE_FORMATS, takesPseudonyms: true },
  landscape: {
    title: 'Landscape',
    formats: ['xlsx', 'csv', 'json', 'tsv', 'jsonl'],
    takesPseudonyms: true,
    foldedByDefault: true,
    own: { settings: ['chart'], refusal: 'Only a landscape has charts. A report takes sections.' },
  },
  predictions: { title: 'Predictions', formats: TABLE_FORMATS },
  links: { title: 'Links', formats: TABLE_FORMATS, neverFolded: true },
  attachments: { title: 'Attachments', formats: TABLE_FORMATS, neverFolded: true, takesPseudonyms: true },
  ledger: { title: 'Ledger', formats: TABLE_FORMATS, neverFolded: true },
  sources: { title: 'Source files', formats: TABLE_FORMATS, neverFolded: true },
  'label-conflicts': { title: 'Label conflicts', formats: TABLE_FORMATS, neverFolded: true },
  chronology: { title: 'Chronology', formats: ['docx', 'pdf', 'xlsx', 'csv', 'json'], neverFolded: true },
  tables: { title: 'All tables', formats: ['xlsx', 'json'], neverFolded: true },
  mail: { title: 'Mail', formats: ['mbox', 'zip'] },
  'load-file': {
    title: 'Load file',
    formats: ['dat'],
    target: 'folder',
    neverFolded: true,
    own: {
      settings: Object.keys(loadFileOptions.shape),
      refusal: 'Only a load file is numbered, and withholds documents by their tags.',
    },
  },
  graph: { title: 'Graph', formats: ['gexf', 'graphml'], neverFolded: true },
  map: { title: 'Map', formats: ['png', 'svg'], ...DRAWN_UP },
  work: { title: 'Work', formats: ['json'], target: 'signed file', neverFolded: true },
  record: { title: 'Record of the run', formats: ['json'], neverFolded: true, takesNoFilter: true },
  'text-matrix': { title: 'Text matrix X', formats: MATRIX_FORMATS, neverFolded: true },
  'link-matrix': { title: 'Link matrix S', formats: MATRIX_FORMATS, neverFolded: true },
  terms: { title: 'Terms', formats: TABLE_FORMATS, neverFolded: true },
  planc: {
    title: 'Input for PLANC',
    formats: ['txt'],
    target: 'folder',
    neverFolded: true,
    own: {
      settings: Object.keys(plancOptions.shape),
      refusal: 'Only the input for PLANC has ranks, a number of clusters and a method.',
    },
  },
} as const satisfies Record<string, ExportKind>;

export type ExportName = keyof typeof EXPORTS;

export function exportKind(what: ExportName): ExportKind {
  return EXPORTS[what];
}

export type ExportFormat = (typeof EXPORTS)[ExportName]['formats'][number];

export const REPORT_SECTIONS = {
  summary: 'Summary',
  map: 'Map',
  clusters: 'Clusters',
  topics: 'Topics',
  ...LANDSCAPE_CHARTS,
  years: 'Clusters by year',
  applicants: 'Clusters by applicant',
  people: 'People across clusters',
  predictions: 'Predictions',
  methods: 'Methods',
};
export type ReportSection = keyof typeof REPORT_SECTIONS;

const reportSection = z.enum(Object.keys(REPORT_SECTIONS) as ReportSection[]);

const topicDepth = z.int().min(1).max(2).default(1);

const reportOptions = z.object({
  title: z.string().optional().meta({ label: 'Title', help: 'The heading of the report or the chronology.' }),
  section: z.array(reportSection).optional().meta({
    label: 'Sections',
    help: 'Only these sections of the report.',
  }),
  topicDepth: topicDepth.meta({
    label: 'Depth of topics',
    help: 'How many levels below the clusters the report shows, 1 or 2.',
  }),
  omitText: z.boolean().default(false).meta({
    label: 'Leave out quoted text',
    help: 'Show no title and no words from any document in the report.',
  }),
  pseudonyms: z.boolean().default(false).meta({
    label: 'Use pseudonyms',
    help: 'Replace people by “Person 1”, “Person 2” and so on in the report, the map, the landscape or a table of attachments, ties, domains or custodians, and hide every word that may be a name.',
  }),
  reveal: z.array(z.string()).optional().meta({
    label: 'Reveal',
    help: 'With pseudonyms, print this word, which names nobody.',
  }),
  notes: z.boolean().default(false).meta({
    label: 'Include notes',
    help: 'Put your notes on clusters and topics into the report or their table, and those on documents into theirs.',
  }),
});

/** `filter` chooses the documents, the run and the model, by default the latest. */
export const reportRequest = reportOptions.extend({ ...landscapeOptions.shape, filter: filter.default({}) });
export type ReportRequest = z.output<typeof reportRequest>;

export const exportRequest = reportRequest.extend({
  what: z.enum(Object.keys(EXPORTS) as ExportName[]).meta({ label: 'What', help: 'What to write.' }),
  out: z.string().min(1).meta({
    label: 'File',
    help: 'Where to write it. The extension decides the format; a load file or the input for PLANC is a new folder.',
  }),
  chart: z
    .array(landscapeChart)
    .optional()
    .meta({ label: 'Chart', help: 'Only this chart of the landscape.' }),
  ...loadFileOptions.shape,
  ...plancOptions.shape,
});
export type ExportRequest = z.output<typeof exportRequest>;

/** Something that pseudonyms kept out of a file. */
export interface Hidden {
  kind: 'person' | 'word' | 'address' | 'number' | 'id';
  text: string;
  shownAs: string;
  count: number;
}

export interface ReportPreview {
  html: string;
  hidden: Hidden[];
}

export interface ExportResult {
  what: ExportName;
  out: string;
  format: ExportFormat;
  bytes: number;
  /** Only with pseudonyms. */
  hidden?: Hidden[];
  loadFile?: LoadFileSummary;
  planc?: PlancSummary;
}

/** What the window remembers of the report, in the project. */
export const reportChoices = z.object({
  title: z.string().default(''),
  omitText: z.boolean().default(false),
  pseudonyms: z.boolean().default(false),
  notes: z.boolean().default(false),
  reveal: z.array(z.string()).default([]),
  topicDepth,
  omittedSections: z.array(reportSection).default([]),
});
export type ReportChoices = z.output<typeof reportChoices>;

export interface SavedReportChoices {
  options: ReportChoices;
  /** The clusters of the run that are left out. */
  omitted: number[];
  /** They were unticked in another run, and followed here by their documents. */
  carriedOver: boolean;
}

export const exportMethods = {
  'report.choices': { params: z.object({ run: rowId }), result: z.custom<SavedReportChoices>() },
  'report.choose': { params: z.object({ options: reportChoices }), result: z.void() },
  'report.omitClusters': { params: z.object({ run: rowId, clusters: z.array(rowId) }), result: z.void() },
} satisfies MethodMap;

export const repeatRequest = z.object({
  /** A record of a run, or an HTML report, which holds one. */
  record: z.string().min(1),
  /** Cluster the open project's own documents, and do not read the recorded inputs again. */
  useProject: z.boolean().default(false),
});
export type RepeatRequest = z.output<typeof repeatRequest>;

export interface RepeatResult {
  /** Every document is in the cluster that the record has it in. */
  same: boolean;
  /** What was not as recorded: an input, the version, the prepared corpus. */
  differences: string[];
}

/** The factors that another solver made from the exported matrices. */
export const factorsRequest = z.object({
  w: z
    .string()
    .min(1)
    .optional()
    .meta({ label: 'W', help: 'terms × k. Left out, it is PLANC’s own beside H, or else fitted to H.' }),
  h: z
    .string()
    .min(1)
    .meta({ label: 'H', help: 'documents × k or k × documents as text, or the file that PLANC wrote.' }),
});
export type FactorsRequest = z.output<typeof factorsRequest>;

export const exportJobs = {
  export: { params: exportRequest, result: z.custom<ExportResult>() },
  previewReport: { params: reportRequest, result: z.custom<ReportPreview>() },
  repeat: { params: repeatRequest, result: z.custom<RepeatResult>() },
  importFactors: { params: factorsRequest, result: z.custom<ClusterResult>() },
} satisfies MethodMap;
