// Forecasts are validated as they are used: on steps that come after all that the model learnt from.

import { type DenseMatrix, total } from '../../../numeric/dense.ts';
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

/**
 * A weight for each member, from its outputs on validation windows. Each cut-off counts alike, or the one with a
 * burst would make the choice alone. A baseline that beats the blend by more than noise is used in its place.
 */
export function chooseForecast(
  members: { name: ModelName; validationOutputs: DenseMatrix }[],
  targets: NumberTargets,
  cuts: Int32Array,
): number[] {
  const rowsByCut = [...Map.groupBy(cuts.keys(), (row) => cuts[row]).values()];
  const errorsOf = ({ values }: DenseMatrix): number[] =>
    rowsByCut.map((rows) => mean(rows.map((row) => (targets.scales[row] * (values[row] - targets.values[row])) ** 2)));
  const outputs = members.map((member) => member.validationOutputs);
  const errors = outputs.map(errorsOf);

  const scales = targets.scales.slice();
  rowsByCut.forEach((rows, cut) => {
    const usual = Math.sqrt(mean(errors.map((own) => own[cut]))) || 1;
    for (const row of rows) scales[row] /= usual;
  });
  const weights = chooseBlend(outputs, { ...targets, scales });

  const blended = errorsOf(blendOutputs(outputs, weights));
  const better = [...members.keys()]
    .filter((member) => BASELINES.includes(members[member].name) && isClearlyLess(errors[member], blended))
    .sort((left, right) => total(errors[left]) - total(errors[right]));
  return better.length > 0 ? members.map((_, member) => Number(member === better[0])) : weights;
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
