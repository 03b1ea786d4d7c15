import type { ClusterView, Run } from '../../protocol/clustering.ts';
import type { Count, Timeline } from '../../protocol/documents.ts';
import type { Edit } from '../../protocol/edits.ts';
import type { ReportSection } from '../../protocol/exporting.ts';
import type { LedgerSummary } from '../../protocol/ledger.ts';
import type { Overview } from '../../protocol/overview.ts';
import type { ModelView } from '../../protocol/prediction.ts';
import type { Validation } from '../../protocol/review.ts';
import type { Markup } from '../markup.ts';

/** All that a report shows, with whatever is to be left out or renamed already gone. */
export interface Report {
  title: string;
  madeAt: number;
  sections: ReportSection[];
  overview: Overview;
  ledger: LedgerSummary;
  timeline: Timeline;
  /** Of the whole run, also where only some clusters are shown. */
  clustered: { documents: number; clusters: number; unassigned: number; newer: number };
  clusters: ReportCluster[];
  map?: Markup;
  applicants: CrossTable;
  /** How many people have each number of memberships. */
  memberships: Count<number>[];
  bridges: (ReportPerson & { clusters: number[] })[];
  predictions?: { model: ModelView; counts: Count<string>[]; validation: Validation | null };
  methods: Methods;
}

export interface ReportPerson {
  name: string;
  address: string;
  documents: number;
}

export interface ReportDocument {
  key: string;
  date: number | null;
  byline: string;
  /** Absent where quoted text is left out. */
  quoted?: { title: string; snippet: string };
}

export interface ReportCluster extends Omit<ClusterView, 'people'> {
  timeline: Timeline;
  people: ReportPerson[];
  typical: ReportDocument[];
}

/** counts[cluster's place in the report][column] */
export interface CrossTable {
  columns: string[];
  counts: number[][];
}

export interface Methods {
  /** From the first run to the one reported, each steered from the one before. */
  runs: Run[];
  /** One for each input of the ledger. */
  digests: string[];
  /** How many documents had each kind of text set aside. */
  cleaning: Count<string>[];
  edits: Edit[];
  /** How many records the analyst took out of the project. */
  removed: number;
  omitText: boolean;
  pseudonyms: boolean;
  /** For `skein repeat`. It names files and words, so it is absent with pseudonyms. */
  record?: string;
}

/** The report's words for what it counts. */
export function nounsOf({ overview: { kind } }: Report): { document: string; people: string } {
  if (kind === 'mail') return { document: 'message', people: 'people' };
  return kind === 'patent'
    ? { document: 'patent', people: 'applicants and inventors' }
    : { document: 'document', people: 'authors' };
}
