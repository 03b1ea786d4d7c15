import { z } from 'zod';
import { claimJobs } from './claims.ts';
import { clusteringJobs } from './clusters.ts';
import type { Failure } from './errors.ts';
import { evaluationJobs } from './evaluation.ts';
import { exportJobs } from './exporting.ts';
import { filter } from './filter.ts';
import { importRequest, type TablePreview } from './importing.ts';
import type { Installation } from './installation.ts';
import { keptEvaluationJobs } from './kept-evaluations.ts';
import type { ImportResult } from './ledger.ts';
import { mapJobs } from './map.ts';
import { ocrJobs } from './ocr.ts';
import { ownerJobs } from './owners.ts';
import { predictionJobs } from './prediction.ts';
import type { CurvePoint, Progress } from './progress.ts';
import { searchJobs } from './searches.ts';
import { sourceJobs } from './sources.ts';
import { suggestionJobs } from './suggestion.ts';
import { tagQueueJobs } from './tag-queue.ts';
import { workJobs } from './work.ts';

/** The long calls. In the app each gets a process of its own. */
export const jobs = {
  import: { params: importRequest, result: z.custom<ImportResult>() },
  importSample: { params: z.object({}), result: z.custom<ImportResult>() },
  /** How the request would read the first few tables among its files. Changes nothing. */
  previewTables: { params: importRequest, result: z.custom<TablePreview[]>() },
  /** For good, with every run and model, since those hold the documents' words. */
  remove: { params: z.object({ filter }), result: z.custom<{ removed: number }>() },
  /** Waits for any import or removal, and finishes what a stopped one left. Any job that reads does so too. */
  prepare: { params: z.object({}), result: z.void() },
  installation: { params: z.object({}), result: z.custom<Installation>() },
  ...sourceJobs,
  ...ocrJobs,
  ...ownerJobs,
  ...searchJobs,
  ...workJobs,
  ...clusteringJobs,
  ...suggestionJobs,
  ...claimJobs,
  ...predictionJobs,
  ...tagQueueJobs,
  ...evaluationJobs,
  ...keptEvaluationJobs,
  ...exportJobs,
  ...mapJobs,
};

export type Jobs = typeof jobs;
export type JobName = keyof Jobs;

/** The parameters that name files. The window may fill them only with what the user picked or dropped. */
export const FILE_PARAMETERS: readonly string[] = [
  'inputs',
  'links',
  'series',
  'labels',
  'out',
  'record',
  'w',
  'h',
  'textFile',
  'queries',
];

/** No other job runs beside one of these, in any process. */
export const CHANGES_CORPUS: readonly JobName[] = [
  'import',
  'importSample',
  'keepDrafts',
  'remove',
  'reread',
  'takeOut',
];

/** The window starts these by itself, and again when it needs them, so nothing is lost with one. */
export const BACKGROUND_JOBS: readonly JobName[] = [
  'prepare',
  'prepareQueue',
  'previewTables',
  'previewSource',
  'previewReport',
  'readTerms',
  'layout',
  'backends',
  'reviewer',
  'recogniseWork',
  'installation',
];

export interface JobStatus {
  id: number;
  name: JobName;
  state: 'waiting' | 'running' | 'done' | 'failed' | 'cancelled';
  progress: Progress | null;
  curve: CurvePoint[];
  warnings: string[];
  failure: Failure | null;
}
