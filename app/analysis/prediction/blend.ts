import { type DenseMatrix, dot, zeros } from '../../numeric/dense.ts';
import { complete } from '../steps.ts';
import type { Targets } from './examples.ts';
import { addScaled, minimise } from './lbfgs.ts';
import { emphasisOf, lossOf } from './loss.ts';
import { scoresOf } from './scores.ts';

/** How firmly weights are held to an even blend, in examples. It keeps a small validation set from misleading. */
const PRIOR_EXAMPLES = 2;
/** A member with less of the blend than this is left out. */
const LEAST_SHARE = 0.05;
/** On a handful of examples a bold model can have the least loss, though it is right far less often. */
const MOST_BEHIND = 0.1;

export function blendOutputs(members: DenseMatrix[], weights: ArrayLike<number>): DenseMatrix {
  const sum = zeros(members[0].rows, members[0].columns);
  members.forEach(({ values }, member) => addScaled(sum.values, values, weights[member]));
  return sum;
}

/** Where a few examples outweigh the rest, there are in effect fewer (Kish), and the prior counts for more. */
function priorShare(targets: Targets): number {
  const emphasis = emphasisOf(targets);
  return (PRIOR_EXAMPLES * dot(emphasis, emphasis)) / emphasis.length ** 2;
}

/**
 * The positive weights under which the members' summed outputs fit the targets best. For classes their
 * sum is free, which makes this temperature scaling as well; for numbers it is 1.
 */
export function fitWeights(members: DenseMatrix[], targets: Targets): number[] {
  const even = -Math.log(members.length);
  const prior = priorShare(targets);
  const weightsAt = (logarithms: Float32Array): number[] => {
    const weights = Array.from(logarithms, Math.exp);
    return targets.kind === 'classes' ? weights : sharesOf(weights);
  };
  const objective = (logarithms: Float32Array, gradient: Float32Array): number => {
    const weights = weightsAt(logarithms);
    const fit = lossOf(blendOutputs(members, weights), targets);
    const slopes = members.map(({ values }) => dot(values, fit.gradient.values));
    const shared = targets.kind === 'classes' ? 0 : dot(weights, slopes);
    return logarithms.reduce((loss, logarithm, member) => {
      gradient[member] = weights[member] * (slopes[member] - shared) + prior * (logarithm - even);
      return loss + (prior * (logarithm - even) ** 2) / 2;
    }, fit.loss);
  };
  const logarithms = new Float32Array(members.length).fill(even);
  complete(minimise(objective, logarithms, { stage: 'Blending', iterations: 30, tolerance: 1e-5 }));
  return weightsAt(logarithms);
}

/** Weights for the classes' logits that leave `start` only as far as validation warrants. A 0 stays 0. */
export function adjustBlend(members: DenseMatrix[], start: number[], targets: Targets): number[] {
  const kept = [...start.keys()].filter((member) => start[member] > 0);
  const scales = kept.map((member) => kept.length * start[member]);
  const fitted = fitWeights(
    kept.map((member, at) => blendOutputs([members[member]], [scales[at]])),
    targets,
  );
  const weights = [...start];
  kept.forEach((member, at) => (weights[member] = scales[at] * fitted[at]));
  return weights;
}

export function sharesOf(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** The loss once outputs are calibrated, so that a model is not judged by being too bold or too shy. */
export function calibratedLoss(outputs: DenseMatrix, targets: Targets): number {
  return lossOf(blendOutputs([outputs], fitWeights([outputs], targets)), targets).loss;
}

/** A weight for each member, from its outputs on validation nodes: those of a blend, or of the best alone. */
export function chooseBlend(members: DenseMatrix[], targets: Targets): number[] {
  const weigh = (isKept: (member: number) => boolean): { weights: number[]; loss: number } => {
    const kept = fitWeights(
      members.filter((_, member) => isKept(member)),
      targets,
    );
    const weights = members.map((_, member) => (isKept(member) ? (kept.shift() ?? 0) : 0));
    return { weights, loss: lossOf(blendOutputs(members, weights), targets).loss };
  };
  const shares = sharesOf(fitWeights(members, targets));
  const choices = members.map((_, alone) => weigh((member) => member === alone));
  const blend = weigh((member) => shares[member] >= LEAST_SHARE);
  // A squared error has no bound, so one model alone is a risk that must pay clearly.
  choices.push(
    targets.kind === 'numbers' ? { ...blend, loss: blend.loss / (1 + priorShare(targets)) } : blend,
  );
  const hits = choices.map(({ weights }) => scoresOf(blendOutputs(members, weights), targets).microF1 ?? 0);
  const close = choices.filter((_, at) => hits[at] >= Math.max(...hits) - MOST_BEHIND);
  return close.reduce((best, choice) => (choice.loss < best.loss ? choice : best)).weights;
}
