import { PLACE_SIZE } from '../../analysis/prediction/examples.ts';
import { ATTENDED_STEPS } from '../../analysis/prediction/network/apply.ts';
import { INFLUENTIAL_NEIGHBOURS } from '../../analysis/prediction/influence.ts';
import { ALTERNATIVES } from '../../analysis/prediction/node-predictions.ts';
import type {
  Explanation,
  ModelView,
  predictionMethods,
  InfluentialNeighbour,
  WeighedSentence,
} from '../../protocol/prediction.ts';
import { hasDocument } from '../../store/documents/documents.ts';
import { findModel, listModels, readPrediction } from '../../store/prediction/models.ts';
import { readFileName, readFileOpening } from '../../store/preparation/files.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import type { Project } from '../../store/project.ts';
import { readOpenSample } from '../../store/review/sample.ts';
import { countByLabel, countSeries } from '../../store/prediction/targets.ts';
import type { Handlers } from '../context.ts';
import { listForecasts, readForecast } from './forecasts.ts';
import { numericColumns } from './numbers.ts';
import { loadPart, type Reasons } from './saved.ts';

export const predictionHandlers: Handlers<typeof predictionMethods> = {
  'models.targets': (project) => ({
    labels: countByLabel(project),
    series: countSeries(project),
    columns: project.cached('numeric columns', ['corpus'], null, () => numericColumns(project)),
  }),
  'models.list': listModels,
  'models.get': (project, { model }) => viewModel(project, model) ?? null,
  'models.confusion'(project, { model }) {
    const found = viewModel(project, model);
    const confusion = found && loadPart(project, found.reuses ?? found.id, 'confusion');
    if (!confusion) return null;
    // A later training may have been scored on documents of the open sample.
    const hidden = new Set(readOpenSample(project));
    const shown = (cell: number[]): number[] =>
      cell.filter((document) => !hidden.has(document) && hasDocument(project, document));
    return { ...confusion, documents: confusion.documents.map((row) => row.map(shown)) };
  },
  'models.forecasts'(project, { model, ...listing }) {
    const found = viewModel(project, model);
    return found?.target === 'next-value' ? listForecasts(project, found.id, listing) : null;
  },
  'models.explain'(project, { model, document }) {
    const found = viewModel(project, model);
    return found ? explain(project, found, document) : null;
  },
};

function viewModel(project: Project, id: number | undefined): ModelView | undefined {
  return project.cached('model', ['models', 'corpus'], id, () => findModel(project, id));
}

function explain(
  project: Project,
  { id: model, classes, target }: ModelView,
  document: number,
): Explanation | null {
  const prediction = readPrediction(project, model, document);
  if (!prediction) return null;
  const reasons = project.cached('reasons', ['models'], model, () => loadPart(project, model, 'reasons'));
  const { alternatives = [], probabilities, margins } = reasons;
  const row = reasons.documents.indexOf(document);
  // A pull would tell what is predicted for the neighbour.
  const hidden = readOpenSample(project);
  const value = Number(prediction.predicted);
  const forecast = reasons.forecasts && readForecast(project, model, document);
  return {
    model,
    predicted: prediction.predicted,
    confidence: target === 'tag' ? null : prediction.confidence,
    alternatives: slots(probabilities, row, ALTERNATIVES).map(({ slot, weight }) => ({
      label: classes[alternatives[slot]],
      probability: weight,
    })),
    interval: margins ? [value - margins[row], value + margins[row]] : null,
    ...(forecast && { forecast, interval: [forecast.low, forecast.high] }),
    sentences: weighedSentences(project, reasons, row),
    neighbours: influentialNeighbours(reasons, row).filter(
      ({ document }) => !hidden.includes(document) && hasDocument(project, document),
    ),
  };
}

function weighedSentences(
  project: Project,
  { documents, attention }: Reasons,
  row: number,
): WeighedSentence[] {
  if (!attention) return [];
  const body = readBody(project, documents[row]);
  return slots(attention.weights, row, ATTENDED_STEPS).flatMap(({ slot, weight }): WeighedSentence | [] => {
    const [place, start, end] = attention.places.subarray(slot * PLACE_SIZE, (slot + 1) * PLACE_SIZE);
    if (place > 1) {
      const attachment = readFileName(project, documents[row], place - 1);
      if (attachment === undefined) return [];
      const text = readFileOpening(project, place - 1, end).slice(start, end);
      return { field: 'attachment', attachment, start, end, text, weight };
    }
    const field = place ? 'text' : 'title';
    return end > start ? { field, start, end, text: body[field].slice(start, end), weight } : [];
  });
}

function influentialNeighbours({ documents, pulls }: Reasons, row: number): InfluentialNeighbour[] {
  if (!pulls) return [];
  return slots(pulls.pulls, row, INFLUENTIAL_NEIGHBOURS).map(({ slot, weight }) => ({
    document: documents[pulls.neighbours[slot]],
    pull: weight,
  }));
}

/** The used slots of one row, in an array with `size` for each. */
function slots(
  weights: Float32Array | undefined,
  row: number,
  size: number,
): { slot: number; weight: number }[] {
  const own = weights?.subarray(row * size, (row + 1) * size) ?? [];
  return Array.from(own, (weight, rank) => ({ slot: row * size + rank, weight })).filter(
    ({ weight }) => weight > 0,
  );
}
