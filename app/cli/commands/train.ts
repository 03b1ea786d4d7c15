import type { Command } from 'commander';
import type { ForecastPage } from '../../protocol/forecasts.ts';
import { BACKEND_TITLES, type ModelView, type Scores, trainRequest } from '../../protocol/prediction.ts';
import {
  describeErrors,
  formatAmount,
  formatRange,
  formatStep,
  formatterFor,
} from '../../wording/forecasts.ts';
import { formatCount } from '../../wording/format.ts';
import { describeTraining } from '../../wording/tag-queue.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';

export function scoreHeadings({ mse }: Scores): string[] {
  return mse === undefined ? ['Micro-F1', 'Macro-F1'] : ['MSE'];
}

export function formatScores({ microF1 = 0, macroF1 = 0, mse }: Scores): string[] {
  return mse === undefined ? [microF1.toFixed(3), macroF1.toFixed(3)] : [String(Number(mse.toPrecision(4)))];
}

export function describeBackend({ backend, device }: ModelView): string {
  return backend ? ` on ${BACKEND_TITLES[backend]} (${device ?? ''})` : '';
}

function describeForecasts(
  { nextStep = '', forecastErrors }: ModelView,
  { total, rows }: ForecastPage,
): string {
  const lines = rows.map((row) => {
    const format = formatterFor(row);
    return [row.title, formatStep(row), format(row.last), format(row.predicted), formatRange(row)];
  });
  return [
    `Forecast ${formatCount(total, 'series', 'series')} for ${nextStep}.`,
    ...(forecastErrors ? [describeErrors(forecastErrors)] : []),
    formatTable(['Series', 'Step', 'Last value', 'Forecast', 'Nine times in ten'], lines),
    ...(total > rows.length
      ? [`These are the ${rows.length} highest; export --what predictions writes all.`]
      : []),
  ].join('\n');
}

function describeModel(model: ModelView): string {
  const { id, description, candidates, scores, seconds, forecastErrors } = model;
  const offBy = (error?: number): string[] => (error === undefined ? [] : [formatAmount(error)]);
  if (model.tags)
    return [
      `Model ${id} ranked ${formatCount(model.predictions, 'document')} in ${seconds.toFixed(1)} s${describeBackend(model)}.`,
      ...model.tags.map(describeTraining),
    ].join('\n');
  const rows = candidates.map((candidate) => [
    candidate.title,
    ...formatScores(candidate),
    ...offBy(candidate.meanError),
    `${Math.round(100 * candidate.share)}%`,
  ]);
  if (candidates.filter(({ share }) => share > 0).length > 1)
    rows.push(['Blend', ...formatScores(scores), ...offBy(forecastErrors?.meanError), '']);
  return [
    `Model ${id}: ${description}.`,
    `Trained in ${seconds.toFixed(1)} s${describeBackend(model)}, and predicted ${formatCount(model.predictions, 'document')}.`,
    `Scores are on ${formatCount(model.validation, 'example')} held back from ${formatCount(model.training + model.validation)}.`,
    formatTable(['Model', ...scoreHeadings(scores), ...(forecastErrors ? ['Off by'] : []), 'Share'], rows),
  ].join('\n');
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('Learn from the labelled or tagged documents, or from series, and predict all.')
    .argument('<project>');
  addFlags(command, analysisFlags);
  addFlags(command, trainRequest).action(async (path: string, flags: Flags) => {
    const request = readRequest(trainRequest, flags);
    const { model, forecasts } = await withAnalysis(path, flags, async (project) => {
      const model = await launch(project, 'train', request);
      return { model, forecasts: await project.call('models.forecasts', { model: model.id }) };
    });
    print(flags, model, () =>
      [describeModel(model), ...(forecasts ? [describeForecasts(model, forecasts)] : [])].join('\n\n'),
    );
  });
}
