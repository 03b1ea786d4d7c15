import { z } from 'zod';
import type { ClusterResult } from './clusters.ts';
import { filter, rowId } from './filter.ts';
import { LANDSCAPE_CHARTS, landscapeChart, landscapeOptions } from './landscape.ts';
import { loadFileOptions, type LoadFileSummary } from './load-files.ts';
import type { MethodMap } from './method.ts';

const TABLE_FORMATS = ['csv', 'xlsx', 'json', 'tsv', 'jsonl'] as const;
const MATRIX_FORMATS = ['mtx', 'txt'] as const;

/** What can be exported, and the extensions that each may have, the usual one first. */
export const EXPORTS = {
  report: { title: 'Report', formats: ['html', 'pdf'] },
  documents: { title: 'Documents', formats: [...TABLE_FORMATS, 'mbox'] },
  clusters: { title: 'Clusters', formats: TABLE_FORMATS },
  topics: { title: 'Topics', formats: TABLE_FORMATS },
  people: { title: 'People', formats: TABLE_FORMATS },
  owners: { title: 'Owners', formats: TABLE_FORMATS },
  correspondents: { title: 'Correspondents', formats: TABLE_FORMATS },
  ties: { title: 'Ties', formats: TABLE_FORMATS },
  domains: { title: 'Domains', formats: TABLE_FORMATS },
  custodians: { title: 'Custodians by month', formats: TABLE_FORMATS },
  landscape: { title: 'Landscape', formats: ['xlsx', 'csv', 'json', 'tsv', 'jsonl'] },
  predictions: { title: 'Predictions', formats: TABLE_FORMATS },
  links: { title: 'Links', formats: TABLE_FORMATS },
  attachments: { title: 'Attachments', formats: TABLE_FORMATS },
  ledger: { title: 'Ledger', formats: TABLE_FORMATS },
  sources: { title: 'Source files', formats: TABLE_FORMATS },
  'label-conflicts': { title: 'Label conflicts', formats: TABLE_FORMATS },
  chronology: { title: 'Chronology', formats: ['docx', 'pdf', 'xlsx', 'csv', 'json'] },
  tables: { title: 'All tables', formats: ['xlsx', 'json'] },
  mail: { title: 'Mail', formats: ['mbox', 'zip'] },
  /** A folder, whatever its name. */
  'load-file': { title: 'Load file', formats: ['dat'] },
  graph: { title: 'Graph', formats: ['gexf', 'graphml'] },
  map: { title: 'Map', formats: ['png', 'svg'] },
  work: { title: 'Work', formats: ['json'] },
  record: { title: 'Record of the run', formats: ['json'] },
  'text-matrix': { title: 'Text matrix X', formats: MATRIX_FORMATS },
  'link-matrix': { title: 'Link matrix S', formats: MATRIX_FORMATS },
  terms: { title: 'Terms', formats: TABLE_FORMATS },
} as const satisfies Record<string, { title: string; formats: readonly string[] }>;

export type ExportName = keyof typeof EXPORTS;
/** These hold links or files of single publications, which no family could stand for. */
export const NEVER_FOLDED: readonly ExportName[] = [
  'links',
  'graph',
  'text-matrix',
  'link-matrix',
  'terms',
  'tables',
  'load-file',
  'work',
  'record',
  'ledger',
  'sources',
  'label-conflicts',
  'attachments',
  'chronology',
];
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
    help: 'Where to write it. The extension decides the format; a load file is a new folder.',
  }),
  chart: z
    .array(landscapeChart)
    .optional()
    .meta({ label: 'Chart', help: 'Only this chart of the landscape.' }),
  ...loadFileOptions.shape,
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
  w: z.string().min(1).optional().meta({ label: 'W', help: 'terms × k. Left out, it is fitted to H.' }),
  h: z.string().min(1).meta({ label: 'H', help: 'documents × k, or k × documents.' }),
});
export type FactorsRequest = z.output<typeof factorsRequest>;

export const exportJobs = {
  export: { params: exportRequest, result: z.custom<ExportResult>() },
  previewReport: { params: reportRequest, result: z.custom<ReportPreview>() },
  repeat: { params: repeatRequest, result: z.custom<RepeatResult>() },
  importFactors: { params: factorsRequest, result: z.custom<ClusterResult>() },
} satisfies MethodMap;
