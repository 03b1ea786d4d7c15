import type { ClusterView } from '../../protocol/clusters.ts';
import type { Count, Timeline } from '../../protocol/documents.ts';
import type { Edit } from '../../protocol/edits.ts';
import type { ReportSection } from '../../protocol/exporting.ts';
import type { AttachmentTally, InputTally, LinkTally, Tally } from '../../protocol/ledger.ts';
import type { Landscape } from '../../protocol/landscape.ts';
import type { MarkCount } from '../../protocol/marks.ts';
import type { ModelView } from '../../protocol/prediction.ts';
import type { DocumentKind } from '../../protocol/records.ts';
import type { Validation } from '../../protocol/review.ts';
import type { Topic } from '../../protocol/topics.ts';
import type { AllCleared, Cleared } from '../gate.ts';
import type { Markup } from '../markup.ts';
import type { Unit } from '../../protocol/families.ts';
import { nounsOf as nounsOfUnit } from '../../wording/families.ts';
import type { NewDocuments } from '../../protocol/clusters.ts';

/** All that a report shows. It has no plain string, so nothing gets into it but through the gate. */
export interface Report {
  title: Cleared;
  /** Every date here is local to this zone. */
  timeZone: string;
  madeAt: number;
  sections: ReportSection[];
  kind: DocumentKind | null;
  /** The project has documents of other kinds too. */
  mixed?: boolean;
  /** Absent where the project has no patent family to fold. */
  unit?: Unit;
  /** No filter narrows it. */
  whole: boolean;
  /** From the whole project down to the report's analysis. Empty for the whole project. */
  trail: TrailStep[];
  /**
   * Within the scope, except for `allClusters`. `documents` are those of the run in the report's unit, of which
   * `inferred` are inferred families. `publications` are the same unfolded, and `newer` came after the run.
   */
  counts: Record<
    'documents' | 'publications' | 'inferred' | 'people' | 'links' | 'unassigned' | 'newer' | 'allClusters',
    number
  >;
  /** Publications of the report that the fit did not see. */
  new: NewDocuments;
  ledger: Tally & LinkTally & { marks: MarkCount[]; unfinished: boolean };
  /** Of the documents in the scope. */
  attachments: AttachmentTally;
  /** `leftOut` counts those that would be in the scope. */
  setAside: { rules: ReportRule[]; leftOut: number; broughtIn: boolean };
  timeline: Timeline;
  clusters: ReportCluster[];
  /** Each follows its parent, and a cluster's level is 1. Empty where no cluster has a topic. */
  topics: ReportTopic[];
  map?: Markup;
  /** Only for patents. Its plain strings are Skein's own words, or ids that are not printed. */
  landscape?: Landscape<Cleared>;
  applicants: CrossTable;
  /** How many people have each number of memberships. */
  memberships: Count<number>[];
  bridges: (ReportPerson & { clusters: number[] })[];
  predictions?: AllCleared<{
    model: Pick<
      ModelView,
      'description' | 'predictions' | 'training' | 'validation' | 'scores' | 'candidates'
    >;
    counts: Count<string>[];
    validation: Validation | null;
  }>;
  methods?: Methods;
}

export interface TrailStep {
  name: Cleared;
  /** Absent with pseudonyms or a further filter. */
  chosenBy?: Cleared;
  day: Cleared;
  documents: number;
  setAside: number;
}

export interface ReportRule {
  /** Absent where none of its documents would be in the scope. */
  reason?: Cleared;
  /** Its filter names words and people, so it is absent with pseudonyms or a filter. */
  description?: Cleared;
  day: Cleared;
  documents: number;
  restored: boolean;
  /** The run was not made under it. */
  afterRun: boolean;
}

export interface ReportPerson {
  name: Cleared;
  address: Cleared;
  documents: number;
}

export interface ReportDocument {
  key: Cleared;
  date: number | null;
  byline?: Cleared;
  /** Both are absent where quoted text is left out. */
  title?: Cleared;
  snippet?: Cleared;
}

export interface ReportCluster extends AllCleared<Omit<ClusterView, 'people' | 'named'>> {
  timeline: Timeline;
  people: ReportPerson[];
  typical: ReportDocument[];
}

export interface ReportTopic extends AllCleared<
  Pick<Topic, 'id' | 'name' | 'note' | 'keywords' | 'size'> & { level: number }
> {
  timeline: Timeline;
  /** For patents, their owners. */
  people: ReportPerson[];
  typical: ReportDocument;
}

/** counts[cluster's place in the report][column] */
export interface CrossTable<Heading = Cleared> {
  columns: Heading[];
  counts: number[][];
}

export type ReportRun = { id: number; outsideFactors: boolean } & Record<
  'day' | 'description' | 'request' | 'sample' | 'details' | 'stopWords' | 'software' | 'inputHash',
  Cleared
>;

export interface Methods {
  inputs: AllCleared<InputTally & { digest: string }>[];
  /** From the first run to the one reported, each steered from the one before. */
  runs: ReportRun[];
  /** How many documents had each kind of text hidden by cleaning. */
  cleaning: Count<Cleared>[];
  edits: AllCleared<Pick<Edit, 'at' | 'description'>>[];
  /** How many records the analyst took out of the project. */
  removed: number;
  omitText: boolean;
  pseudonyms: boolean;
  /** For `skein repeat`. It names files and words, so it is absent with pseudonyms or a filter. */
  record?: Cleared;
}

/** The report's words for what its charts and tables count. */
export function unitNounsOf(report: Report): [one: string, many: string] {
  const { document } = nounsOf(report);
  return report.unit ? nounsOfUnit(report.unit, report.mixed) : [document, `${document}s`];
}

/** The report's words for a single document, and for people. */
export function nounsOf({ kind, mixed, unit }: Report): { document: string; person: string; people: string } {
  if (kind === 'mail')
    return { document: mixed ? 'document' : 'message', person: 'person', people: 'people' };
  return kind === 'patent'
    ? {
        document: mixed ? 'document' : unit ? 'publication' : 'patent',
        person: 'applicant or inventor',
        people: 'applicants and inventors',
      }
    : { document: 'document', person: 'author', people: 'authors' };
}
