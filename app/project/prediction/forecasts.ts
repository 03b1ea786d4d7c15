import type { Window } from '../../analysis/prediction/examples.ts';
import { nextStep } from '../../analysis/prediction/forecast/next-step.ts';
import { rangeOf, type Ranges } from '../../analysis/prediction/forecast/ranges.ts';
import type { ErrorSizes, NodePredictions } from '../../analysis/prediction/node-predictions.ts';
import type { Forecast, ForecastListing, ForecastPage } from '../../protocol/forecasts.ts';
import { readPredictedValues } from '../../store/prediction/models.ts';
import { readSeriesSteps } from '../../store/prediction/targets.ts';
import type { Project } from '../../store/project.ts';
import { nameStep } from '../../wording/forecasts.ts';
import { loadPart, type SavedForecasts } from './saved.ts';

/** What is about to be forecast, for each series. */
export interface Horizon extends Pick<SavedForecasts, 'steps' | 'dated'> {
  windows: Window[];
}

type Row = ForecastPage['rows'][number];

const TITLES = new Intl.Collator('en', { numeric: true });

const ORDERS: Record<ForecastListing['order'], (left: Row, right: Row) => number> = {
  title: (left, right) => TITLES.compare(left.title, right.title),
  step: by(({ step }) => step),
  last: by(({ last }) => last),
  predicted: by(({ predicted }) => predicted),
  change: by(({ predicted, last }) => predicted - last),
  range: by(({ low, high }) => high - low),
};

function by(key: (row: Row) => number): (left: Row, right: Row) => number {
  return (left, right) => key(left) - key(right);
}

export function loadHorizon(project: Project, documents: Int32Array, windows: Window[]): Horizon {
  const stored = readSeriesSteps(project);
  const series = Array.from(documents).flatMap((document) => stored.get(document) ?? []);
  const longest = series.reduce((most, other) => (other.steps.length > most.steps.length ? other : most));
  return {
    windows,
    // One value shows no pace of its own.
    steps: Float64Array.from(series, ({ steps, dated }) =>
      nextStep(
        steps[steps.length - 1],
        steps.length === 1 && dated === longest.dated ? longest.steps : steps,
        dated,
      ),
    ),
    dated: Uint8Array.from(series, ({ dated }) => Number(dated)),
  };
}

/** Such as `step 61`, or `2020-05-11 to 2020-05-13` where series end apart. */
export function nameHorizon({ steps, dated }: Horizon): string {
  const rows = [...steps.keys()].sort((left, right) => steps[left] - steps[right]);
  const ends = [rows[0], rows[rows.length - 1]].map((row) =>
    nameStep({ step: steps[row], dated: dated[row] === 1 }),
  );
  return [...new Set(ends)].join(' to ');
}

/** Gives predicted numbers their steps, floors and ranges. */
export function asForecasts(
  { margins: _margins, ...predictions }: NodePredictions,
  { windows, steps, dated }: Horizon,
  errors: ErrorSizes,
  ranges?: Ranges,
): NodePredictions & { forecasts: SavedForecasts } {
  const predicted = predictions.predicted.map((value, row) => Math.max(windows[row].floor, value));
  const sizes = windows.map((window, row) => rangeOf(window, predicted[row], errors, ranges));
  return {
    ...predictions,
    predicted,
    confidence: Float32Array.from(sizes, ({ confidence }) => confidence),
    forecasts: {
      steps,
      dated,
      lasts: Float64Array.from(windows, ({ last }) => last),
      lows: predicted.map((value, row) => Math.max(windows[row].floor, value - sizes[row].margin)),
      highs: predicted.map((value, row) => value + sizes[row].margin),
      typicalErrors: Float64Array.from(sizes, ({ typicalError }) => typicalError),
    },
  };
}

/** By document. Undefined where the model forecasts no series, or was saved without their steps and ranges. */
export function readForecasts(project: Project, model: number): Map<number, Row> | undefined {
  return project.cached('forecasts', ['models', 'corpus', 'labels'], model, () => {
    const { documents, forecasts } = loadPart(project, model, 'reasons');
    if (!forecasts) return undefined;
    const { steps, dated, lasts, lows, highs, typicalErrors } = forecasts;
    const rows = new Map(Array.from(documents, (document, row) => [document, row]));
    const shown = readPredictedValues(project, model).flatMap((value): Row | [] => {
      const row = rows.get(value.document);
      if (row === undefined) return [];
      return {
        ...value,
        step: steps[row],
        dated: dated[row] === 1,
        last: lasts[row],
        low: lows[row],
        high: highs[row],
        typicalError: typicalErrors[row],
      };
    });
    return new Map(shown.map((forecast) => [forecast.document, forecast]));
  });
}

export function readForecast(project: Project, model: number, document: number): Forecast | undefined {
  return readForecasts(project, model)?.get(document);
}

export function listForecasts(
  project: Project,
  model: number,
  { order, descending, offset, limit }: ForecastListing,
): ForecastPage | null {
  const forecasts = readForecasts(project, model);
  if (!forecasts) return null;
  const rows = [...forecasts.values()].sort(
    (left, right) => (descending ? -1 : 1) * ORDERS[order](left, right),
  );
  return { total: rows.length, rows: rows.slice(offset, offset + limit) };
}
