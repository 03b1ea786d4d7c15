import { BackendChain } from '../../analysis/prediction/backends/chain.ts';
import { createOpeners } from '../../analysis/prediction/backends/openers.ts';
import { probeBackends } from '../../analysis/prediction/backends/probe.ts';
import type { Runtime } from '../../analysis/prediction/network/device.ts';
import { applyPredictor, isInductive, usesLinks } from '../../analysis/prediction/predictor.ts';
import { findInfluence } from '../../analysis/prediction/influence.ts';
import { classPredictions, numberPredictions } from '../../analysis/prediction/node-predictions.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Jobs } from '../../protocol/jobs.ts';
import type { BackendName } from '../../protocol/prediction.ts';
import { countMembers } from '../../store/analyses/analyses.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { type NewModel, loadModel, saveModel } from '../../store/prediction/models.ts';
import type { Job, JobContext } from '../context.ts';
import { VERSION } from '../version.ts';
import { asForecasts, nameHorizon } from './forecasts.ts';
import { checkSize, loadPredictedDocuments, type PredictedDocuments } from './model-input.ts';
import { loadPart, type Reasons, type Trained } from './saved.ts';

export const backends: Job<Jobs, 'backends'> = ({ browser }, { gpu }) =>
  probeBackends(createOpeners(browser), gpu);

export const predict: Job<Jobs, 'predict'> = async (context, request) => {
  const started = performance.now();
  const { project, task } = context;
  const {
    id,
    at: _at,
    predictions: _predictions,
    seriesGrew: _grew,
    newer,
    ...record
  } = loadModel(project, request.model);
  // A tag's ranker is fitted to the corpus as it stands, and keeps no weights.
  if (record.target === 'tag')
    return (await import('../review/train-tags.ts')).trainTags(context, {
      ...record.request,
      forQueue: false,
    });
  const reuses = record.reuses ?? id;
  const trained = loadPart(project, reuses, 'trained');
  const isForeign = resolveAnalysis(project, { model: id }).analysis !== project.analysis;
  if (!isInductive(trained.predictor) && (newer > 0 || isForeign || record.target === 'next-value'))
    throw transductive(record.description);
  checkSize(countMembers(project, project.analysis), trained.predictor.outputs, record.request);

  using devices = await openBackends(context, request.backend);
  await task.step({ stage: 'Reading the project' });
  const subjects = loadPredictedDocuments(project, trained.reader, record.request.links);
  const { reasons, ...predictions } = await predictAll(trained, subjects, record.classes, { devices, task });
  const how = {
    ...backendOf(devices),
    version: VERSION,
    inputHash: subjects.hash,
    nextStep: record.target === 'next-value' ? subjects.horizon && nameHorizon(subjects.horizon) : undefined,
    seconds: (performance.now() - started) / 1000,
  };
  return loadModel(
    project,
    saveModel(project, { ...predictions, record: { ...record, ...how, reuses }, parts: { reasons } }),
  );
};

function transductive(title: string): SkeinError {
  return new SkeinError(
    'input',
    `${title} holds a vector for each document that it was trained with and cannot predict others: train again, or use linked-rnn.`,
  );
}

/** A backend that is named is opened at once, so that its absence is known before any work is done. */
export async function openBackends(
  { browser, task }: JobContext,
  named: BackendName | undefined,
): Promise<BackendChain> {
  const devices = new BackendChain(createOpeners(browser), named, (message) => task.warn(message));
  if (named) await devices.open();
  return devices;
}

export function backendOf({ current }: BackendChain): { backend: BackendName | null; device: string | null } {
  return { backend: current?.name ?? null, device: current?.description ?? null };
}

export async function predictAll(
  { predictor, errors, ranges }: Trained,
  { documents, nodes, units, horizon }: PredictedDocuments,
  classes: string[],
  runtime: Runtime,
): Promise<Pick<NewModel, 'documents' | 'predictionAt'> & { reasons: Reasons }> {
  const { outputs, attention } = await applyPredictor(predictor, nodes, runtime);
  await runtime.task.step({ stage: 'Explaining the predictions' });
  const numbers = errors && units && numberPredictions(outputs, units, errors);
  const { predicted, confidence, sides, support, ...details } =
    numbers && horizon
      ? asForecasts(numbers, horizon, errors, ranges)
      : (numbers ?? classPredictions(outputs, predictor.decision));
  const pulls = usesLinks(predictor) ? findInfluence(nodes.graph, support, sides) : undefined;
  await runtime.task.step({ stage: 'Saving the model' });
  return {
    documents,
    predictionAt: (row) => ({
      predicted: errors ? predicted[row] : classes[predicted[row]],
      confidence: confidence[row],
    }),
    reasons: { documents, attention, pulls, ...details },
  };
}
