import { selectTargets, type Split } from '../../analysis/prediction/examples.ts';
import {
  absoluteErrors,
  fitRanges,
  type Ranges,
  withinFloors,
} from '../../analysis/prediction/forecast/ranges.ts';
import { type DenseMatrix, dot, total, zeros } from '../../numeric/dense.ts';
import type { ModelRecord } from '../../protocol/prediction.ts';
import { nameHorizon } from './forecasts.ts';
import type { ModelInput } from './model-input.ts';

export interface ForecastValidation {
  ranges: Ranges;
  record: Pick<ModelRecord, 'scores' | 'forecastErrors' | 'nextStep'>;
  /** Of any outputs for the validation windows, kept within their floors as forecasts are. */
  score(outputs: DenseMatrix): { mse: number; meanError: number };
}

/** What the chosen model's outputs on validation say of its forecasts. Undefined where it makes none. */
export function validateForecasts(
  { problem, subjects: { horizon } }: Pick<ModelInput, 'problem' | 'subjects'>,
  { validation }: Split,
  chosen: DenseMatrix,
): ForecastValidation | undefined {
  const known = selectTargets(problem.targets, validation);
  const windows = Array.from(validation).flatMap((node) => problem.windows?.[node] ?? []);
  if (windows.length === 0 || !horizon || known.kind !== 'numbers') return undefined;

  const score: ForecastValidation['score'] = (outputs) => {
    const errors = absoluteErrors(withinFloors(outputs, windows), known);
    return { mse: dot(errors, errors) / errors.length, meanError: total(errors) / errors.length };
  };
  const { mse, meanError } = score(chosen);
  const forecastErrors = {
    steps: new Set(windows.map(({ cut }) => cut)).size,
    meanError,
    lastValueError: score(zeros(windows.length, 1)).meanError,
  };
  return {
    ranges: fitRanges(withinFloors(chosen, windows), known, windows),
    record: { scores: { mse }, forecastErrors, nextStep: nameHorizon(horizon) },
    score,
  };
}
