import * as tf from '@tensorflow/tfjs-core';
import { mapWeights, type Weights } from '../network/architecture.ts';
import type { Optimisation } from '../network/device.ts';
import { type Matrix, scoped } from './kernels.ts';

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
  state: AdamState,
  gradients: Weights<Matrix | undefined>,
  { learningRate, decay }: Optimisation,
): AdamState {
  const steps = state.steps + 1;
  const rate = (learningRate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
  return scoped(() => {
    const slopes = mapWeights(state.weights, (matrix, name) =>
      tf.add<Matrix>(gradients[name] ?? 0, tf.mul(matrix, decay * penaltyShare(name))),
    );
    const firstMoments = mapWeights(slopes, (slope, name) => mix(state.firstMoments[name], slope, BETA1));
    const secondMoments = mapWeights(slopes, (slope, name) =>
      mix(state.secondMoments[name], tf.square(slope), BETA2),
    );
    const weights = mapWeights(state.weights, (matrix, name) => {
      const direction = tf.div(firstMoments[name], tf.add(tf.sqrt(secondMoments[name]), EPSILON));
      return tf.sub<Matrix>(matrix, tf.mul(direction, rate));
    });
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

function mix(old: Matrix, recent: Matrix, memory: number): Matrix {
  return tf.add(tf.mul(old, memory), tf.mul(recent, 1 - memory));
}
