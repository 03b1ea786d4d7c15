// Forecasts are validated as they are used: on steps that come after all that the model learnt from.

import { type DenseMatrix, dot, median, total } from '../../../numeric/dense.ts';
import type { Random } from '../../../numeric/random.ts';
import type { ModelName } from '../../../protocol/prediction.ts';
import { blendOutputs, chooseBlend } from '../blend.ts';
import { allNodes, knownNodes, type NumberTargets, type Split, type Window } from '../examples.ts';
import { draw } from '../sampling.ts';
import { validationSplit } from '../splits.ts';

const VALIDATION_SHARE = 0.25;
const FEWEST_CUTS = 3;
const MOST_VALIDATION_WINDOWS = 9000;
/** In standard errors over the cut-offs. */
const NOISE = 2;
const BASELINES: ModelName[] = ['last-value', 'logistic'];

/** Holds out the latest cuts of every series. */
export function splitByTime(targets: NumberTargets, windows: Window[], random: Random): Split {
  const known = knownNodes(targets);
  const count = windows[known[known.length - 1]].cut;
  if (count < 2) return validationSplit(targets, allNodes(windows.length), random);
  const held = Math.min(Math.floor(count / 2), Math.max(FEWEST_CUTS, Math.round(VALIDATION_SHARE * count)));
  const latest = known.filter((node) => windows[node].cut <= held);
  return {
    training: known.filter((node) => windows[node].cut > held),
    validation: draw(latest, MOST_VALIDATION_WINDOWS, random),
  };
}

/** A weight for each member. A baseline that beats the blend on validation by more than noise is used in its place. */
export function chooseForecast(
  members: { name: ModelName; validationOutputs: DenseMatrix }[],
  targets: NumberTargets,
  cuts: Int32Array,
): number[] {
  const outputs = members.map(({ validationOutputs }) => validationOutputs);
  const weights = blendEvenly(outputs, targets, cuts);

  const rowsByCut = [...Map.groupBy(cuts.keys(), (row) => cuts[row]).values()];
  const errorsOf = (own: DenseMatrix): number[] => rowsByCut.map((rows) => squaredError(own, targets, rows));
  const errors = outputs.map(errorsOf);
  const blended = errorsOf(blendOutputs(outputs, weights));
  const better = [...members.keys()]
    .filter((member) => BASELINES.includes(members[member].name) && isClearlyLess(errors[member], blended))
    .sort((left, right) => total(errors[left]) - total(errors[right]));
  return better.length > 0 ? members.map((_, member) => Number(member === better[0])) : weights;
}

/** Each cut-off counts alike, and so do its calmer and its livelier series. Otherwise one burst would choose alone. */
function blendEvenly(outputs: DenseMatrix[], targets: NumberTargets, cuts: Int32Array): number[] {
  const middle = median(targets.scales);
  const parts = Map.groupBy(cuts.keys(), (row) => 2 * cuts[row] + Number(targets.scales[row] > middle));
  const scales = targets.scales.slice();
  for (const rows of parts.values()) {
    const usual = Math.sqrt(mean(outputs.map((own) => squaredError(own, targets, rows)))) || 1;
    for (const row of rows) scales[row] /= usual;
  }
  // The blend's prior is made for a loss of about 1.
  const unit = Math.sqrt(dot(scales, scales) / scales.length);
  const rescale = (values: Float32Array): Float32Array => values.map((value) => value * unit);
  return chooseBlend(
    outputs.map((own) => ({ ...own, values: rescale(own.values) })),
    { ...targets, scales, values: rescale(targets.values) },
  );
}

function squaredError({ values }: DenseMatrix, targets: NumberTargets, rows: number[]): number {
  return mean(rows.map((row) => (targets.scales[row] * (values[row] - targets.values[row])) ** 2));
}

function isClearlyLess(errors: number[], others: number[]): boolean {
  const gains = errors.map((error, cut) => others[cut] - error);
  const gain = mean(gains);
  const variance = mean(gains.map((own) => (own - gain) ** 2)) / Math.max(1, gains.length - 1);
  return gain > NOISE * Math.sqrt(variance);
}

function mean(values: number[]): number {
  return total(values) / values.length;
}
