import * as tf from '@tensorflow/tfjs-core';
import { mapWeights, type Weights } from '../network/architecture.ts';
import type { Optimisation } from '../network/device.ts';
import type { Formula } from './elementwise.ts';
import { type Kernels, type Matrix, scoped } from './kernels.ts';

export interface AdamState {
  steps: number;
  weights: Weights<Matrix>;
  /** A moving mean of the weights, which smooths away the noise of dropout. It is what predicts. */
  averaged: Weights<Matrix>;
  firstMoments: Weights<Matrix>;
  secondMoments: Weights<Matrix>;
}

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];
const AVERAGING = 0.85;

const penalised: Formula = ({ add, mul }, weight, decay, gradient) => add(gradient, mul(weight, decay));
const weightedSum: Formula = ({ add, mul }, old, oldShare, recent, recentShare) =>
  add(mul(old, oldShare), mul(recent, recentShare));
const descended: Formula = ({ add, sub, mul, div, sqrt }, weight, first, second, epsilon, rate) =>
  sub(weight, mul(div(first, add(sqrt(second), epsilon)), rate));

export function startAdam(weights: Weights<Matrix>): AdamState {
  return {
    steps: 0,
    weights,
    averaged: mapWeights(weights, (matrix) => tf.clone(matrix)),
    firstMoments: mapWeights(weights, (matrix) => tf.zerosLike(matrix)),
    secondMoments: mapWeights(weights, (matrix) => tf.zerosLike(matrix)),
  };
}

/** Kingma and Ba's update, with an L2 penalty on all but the biases. A missing gradient is zero. */
export function adamStep(
  { elementwise }: Kernels,
  state: AdamState,
  gradients: Weights<Matrix | undefined>,
  { learningRate, decay }: Optimisation,
): AdamState {
  const steps = state.steps + 1;
  const rate = (learningRate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
  const mix = (old: Matrix, recent: Matrix, memory: number): Matrix =>
    elementwise(weightedSum, old, memory, recent, 1 - memory);
  return scoped(() => {
    const slopes = mapWeights(state.weights, (matrix, name) =>
      elementwise(penalised, matrix, decay * penaltyShare(name), gradients[name] ?? 0),
    );
    const firstMoments = mapWeights(slopes, (slope, name) => mix(state.firstMoments[name], slope, BETA1));
    const secondMoments = mapWeights(slopes, (slope, name) =>
      mix(state.secondMoments[name], tf.square(slope), BETA2),
    );
    const weights = mapWeights(state.weights, (matrix, name) =>
      elementwise(descended, matrix, firstMoments[name], secondMoments[name], EPSILON, rate),
    );
    const memory = Math.min(AVERAGING, 1 - 1 / steps);
    const averaged = mapWeights(weights, (matrix, name) => mix(state.averaged[name], matrix, memory));
    return { steps, weights, averaged, firstMoments, secondMoments };
  });
}

/** A row of the GCN's table hears from few nodes, so the full penalty would erase it. */
function penaltyShare(name: string): number {
  if (name === 'E') return 0.02;
  return name.startsWith('b') ? 0 : 1;
}
