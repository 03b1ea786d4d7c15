import { proportion } from '../../analysis/metrics/proportion.ts';
import type { Proportion, reviewMethods, SampleView, Validation } from '../../protocol/review.ts';
import type { tagQueueMethods } from '../../protocol/tag-queue.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { deleteLabelKey } from '../../store/review/label-keys.ts';
import type { Project } from '../../store/project.ts';
import { readNoes } from '../../store/review/decisions.ts';
import {
  countUnlabelledPredictions,
  finishSample,
  readSample,
  type Sampled,
} from '../../store/review/sample.ts';
import type { Handlers } from '../context.ts';
import { findDocuments } from '../search/selection.ts';
import { decide } from './decisions.ts';
import { giveKeys } from './label-keys.ts';
import { drawSample, labelDocuments } from './labels.ts';
import { withNearEmptyLast } from './near-empty.ts';
import { isQueuePrepared } from './ranker-input.ts';
import { nextDraws, progressOf } from './recall.ts';
import { nextInQueue } from './tag-queue.ts';

function casesOf(sample: Sampled[]): SampleView['cases'] {
  return sample.flatMap(({ document, judged, predicted, finished }) =>
    finished && judged !== null ? { document, label: judged, predicted } : [],
  );
}

function viewSample(project: Project): SampleView | null {
  const sample = readSample(project);
  if (sample.length === 0) return null;
  return {
    documents: sample.map(({ document }) => document),
    waiting: sample.flatMap(({ document, judged }) => (judged === null ? document : [])),
    finished: sample[0].finished === 1,
    cases: casesOf(sample),
  };
}

export function validationOf(project: Project): Validation | null {
  const sample = readSample(project);
  if (sample.length === 0) return null;
  // It says nothing about another analysis's predictions.
  if (resolveAnalysis(project, { model: sample[0].model }).analysis !== project.analysis) return null;
  const reviewed = casesOf(sample);
  const shareRight = (cases: typeof reviewed): Proportion =>
    proportion(cases.filter(({ label, predicted }) => label === predicted).length, cases.length);
  const labels = new Set(reviewed.flatMap(({ label, predicted }) => [label, predicted]));
  return {
    model: sample[0].model,
    size: sample.length,
    reviewed: reviewed.length,
    blind: sample[0].blind === 1,
    accuracy: shareRight(reviewed),
    labels: [...labels].sort().map((label) => ({
      label,
      recall: shareRight(reviewed.filter((found) => found.label === label)),
      precision: shareRight(reviewed.filter((found) => found.predicted === label)),
    })),
  };
}

export const reviewHandlers: Handlers<typeof reviewMethods & typeof tagQueueMethods> = {
  'queue.isPrepared': isQueuePrepared,
  'queue.next': nextInQueue,
  'queue.draw': nextDraws,
  'queue.progress': progressOf,
  'queue.noes': (project, { document }) => readNoes(project, document),
  'edit.decide': decide,
  'review.find': (project, { filter, order }) =>
    withNearEmptyLast(project, findDocuments(project, filter, order)),
  'edit.label': (project, { documents, label }) => labelDocuments(project, documents, label),
  'edit.drawSample': (project, { size, seed }) => drawSample(project, size, seed),
  'review.keys': (project) => giveKeys(project),
  'review.freeKey': (project, { key }) => deleteLabelKey(project, key),
  'review.drawable': (project) => countUnlabelledPredictions(project, resolveAnalysis(project).model ?? null),
  'review.sample': viewSample,
  'review.finishSample': finishSample,
  'review.validation': validationOf,
};
