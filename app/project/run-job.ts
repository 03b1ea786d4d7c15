import type { Browser } from '../protocol/browser.ts';
import { type JobName, type Jobs, jobs } from '../protocol/jobs.ts';
import type { Parsed, Result } from '../protocol/method.ts';
import { validate } from '../protocol/parameters.ts';
import { isPrepared } from '../store/overview.ts';
import type { Project } from '../store/project.ts';
import type { Job } from './context.ts';
import { createTask, type Observer } from './task.ts';

/** Each job's code is loaded when it is asked for, so that a command pays only for what it uses. */
const LOADERS: { [Name in JobName]: () => Promise<Job<Jobs, Name>> } = {
  import: async () => (await import('./importing/import.ts')).importInputs,
  importSample: async () => (await import('./importing/import.ts')).importSample,
  previewTables: async () => (await import('./importing/preview.ts')).previewTables,
  remove: async () => (await import('./importing/remove.ts')).removeDocuments,
  cluster: async () => (await import('./clustering/cluster.ts')).cluster,
  steer: async () => (await import('./clustering/steer.ts')).steer,
  prepareSuggestions: async () => (await import('./suggestion/suggest.ts')).prepareSuggestions,
  suggest: async () => (await import('./suggestion/suggest.ts')).suggest,
  keepDrafts: async () => (await import('./suggestion/keep.ts')).keepDrafts,
  train: async () => (await import('./prediction/train.ts')).train,
  predict: async () => (await import('./prediction/predict.ts')).predict,
  evaluateClustering: async () => (await import('./evaluation/clustering.ts')).evaluateClustering,
  evaluateSuggestions: async () => (await import('./evaluation/suggestions.ts')).evaluateSuggestions,
  evaluatePrediction: async () => (await import('./prediction/train.ts')).evaluatePrediction,
  backends: async () => (await import('./prediction/predict.ts')).backends,
  layout: async () => (await import('./map/layout.ts')).layout,
  export: async () => (await import('./exporting/export.ts')).exportFile,
  previewReport: async () => (await import('./exporting/report.ts')).renderReport,
  repeat: async () => (await import('./exporting/repeat.ts')).repeatRun,
  importFactors: async () => (await import('./exporting/factors.ts')).importFactors,
  installation: async () => (await import('./installation.ts')).describeInstallation,
};

/** Any other job first finishes what an interrupted import left undone. */
const NEEDS_NO_PREPARATION: readonly JobName[] = [
  'import',
  'importSample',
  'previewTables',
  'backends',
  'remove',
  'installation',
];

export interface Launcher extends Observer {
  browser: Browser;
}

export async function runJob<Name extends JobName>(
  project: Project,
  name: Name,
  params: unknown,
  launcher: Launcher,
): Promise<Result<Jobs[Name]>> {
  const request = validate(jobs[name].params, params) as Parsed<Jobs[Name]>;
  const job: Job<Jobs, Name> = await LOADERS[name]();
  const task = createTask(launcher);
  if (!NEEDS_NO_PREPARATION.includes(name) && !isPrepared(project)) {
    const { prepareCorpus } = await import('./preparation/prepare.ts');
    await prepareCorpus(project, task);
  }
  return job({ project, task, browser: launcher.browser }, request);
}
