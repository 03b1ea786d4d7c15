import type { Browser } from '../ipc/browser.ts';
import { WHOLE_PROJECT } from '../protocol/analyses.ts';
import { CHANGES_CORPUS, type JobName, type Jobs, jobs } from '../protocol/jobs.ts';
import type { Parsed, Result } from '../protocol/method.ts';
import { validate } from '../protocol/parameters.ts';
import type { Project } from '../store/project.ts';
import type { Job } from './context.ts';
import { changingCorpus, finishPreparing, readingCorpus } from './hold-corpus.ts';
import { createTask, type Observer } from './task.ts';

/** Each job's code is loaded when it is asked for, so that a command pays only for what it uses. */
const LOADERS: { [Name in JobName]: () => Promise<Job<Jobs, Name>> } = {
  import: async () => (await import('./importing/import.ts')).importInputs,
  importSample: async () => (await import('./importing/import.ts')).importSample,
  previewTables: async () => (await import('./importing/preview.ts')).previewTables,
  reread: async () => (await import('./importing/import.ts')).reread,
  previewSource: async () => (await import('./importing/preview.ts')).previewSource,
  takeOut: async () => (await import('./importing/take-out.ts')).takeOut,
  remove: async () => (await import('./importing/remove.ts')).removeDocuments,
  ocr: async () => (await import('./ocr/ocr.ts')).ocr,
  applyOwnerList: async () => (await import('./owners/apply-list.ts')).applyOwnerList,
  reviewer: async () => (await import('./work/jobs.ts')).reviewer,
  recogniseWork: async () => (await import('./work/jobs.ts')).recogniseWork,
  importWork: async () => (await import('./work/jobs.ts')).importWork,
  // Holding the corpus is all that it takes.
  prepare: () => Promise.resolve(() => Promise.resolve()),
  readTerms: async () => (await import('./searches/hit-report.ts')).readTerms,
  hitReport: async () => (await import('./searches/hit-report.ts')).hitReport,
  cluster: async () => (await import('./clusters/cluster.ts')).cluster,
  steer: async () => (await import('./clusters/steer.ts')).steer,
  prepareSuggestions: async () => (await import('./suggestion/suggest.ts')).prepareSuggestions,
  readDraft: async () => (await import('./suggestion/drafts.ts')).readDraft,
  suggest: async () => (await import('./suggestion/suggest.ts')).suggest,
  chartClaim: async () => (await import('./claims/chart.ts')).chartClaim,
  keepDrafts: async () => (await import('./suggestion/keep.ts')).keepDrafts,
  prepareQueue: async () => (await import('./review/ranker-input.ts')).prepareQueue,
  train: async () => (await import('./prediction/train.ts')).train,
  predict: async () => (await import('./prediction/predict.ts')).predict,
  evaluateClustering: async () => (await import('./evaluation/clustering.ts')).evaluateClustering,
  evaluateReview: async () => (await import('./evaluation/review.ts')).evaluateReview,
  evaluateSuggestions: async () => (await import('./evaluation/suggestions.ts')).evaluateSuggestions,
  evaluatePrediction: async () => (await import('./prediction/train.ts')).evaluatePrediction,
  exportEvaluation: async () => (await import('./evaluation/tables.ts')).exportEvaluation,
  backends: async () => (await import('./prediction/predict.ts')).backends,
  layout: async () => (await import('./map/layout.ts')).layout,
  export: async () => (await import('./exporting/export.ts')).exportFile,
  previewReport: async () => (await import('./exporting/report.ts')).previewReport,
  repeat: async () => (await import('./exporting/repeat.ts')).repeatRun,
  importFactors: async () => (await import('./exporting/factors.ts')).importFactors,
  installation: async () => (await import('./installation.ts')).describeInstallation,
};

const READS_NO_CORPUS: readonly JobName[] = [
  'previewTables',
  'previewSource',
  'readDraft',
  'readTerms',
  'reviewer',
  'recogniseWork',
  'backends',
  'installation',
];

export interface Launcher extends Observer {
  browser: Browser;
}

/** A corpus never changes under a job. `held` says that the caller keeps every other job out already. */
export async function runJob<Name extends JobName>(
  scoped: Project,
  name: Name,
  params: unknown,
  launcher: Launcher,
  { held = false } = {},
): Promise<Result<Jobs[Name]>> {
  // Of the jobs that change the corpus, only a removal chooses among an analysis's documents.
  const project = CHANGES_CORPUS.includes(name) && name !== 'remove' ? scoped.within(WHOLE_PROJECT) : scoped;
  const request = validate(jobs[name].params, params) as Parsed<Jobs[Name]>;
  const job: Job<Jobs, Name> = await LOADERS[name]();
  const task = createTask(launcher);
  const work = (): Promise<Result<Jobs[Name]>> => job({ project, task, browser: launcher.browser }, request);
  // OCR holds the corpus itself, and keeps other jobs out only at its end.
  if (READS_NO_CORPUS.includes(name) || name === 'ocr') return work();
  if (CHANGES_CORPUS.includes(name)) return held ? work() : changingCorpus(project, task, work);
  return held ? finishPreparing(project, task).then(work) : readingCorpus(project, task, work);
}
