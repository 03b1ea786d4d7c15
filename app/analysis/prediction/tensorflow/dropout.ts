import * as tf from '@tensorflow/tfjs-core';
import { type Random, randomInteger } from '../../../numeric/random.ts';
import type { Matrix } from './kernels.ts';

/** Multiplies by one mask. Dropout is linear, so the same call takes a gradient back through it. */
export type Mask = (matrix: Matrix) => Matrix;

export const NO_MASK: Mask = (matrix) => matrix;

const SPARE_VALUES = 1 << 16;

/** Drawing random numbers costs more than the rest of a layer, so masks are windows of one long pattern. */
export class Dropout {
  readonly pattern: tf.Tensor1D;
  private readonly random: Random;

  /** `size` is the most values that a mask must cover. */
  constructor(rate: number, size: number, random: Random) {
    const values = new Float32Array(size + SPARE_VALUES).map(() => (random() < rate ? 0 : 1 / (1 - rate)));
    this.pattern = tf.tensor1d(values);
    this.random = random;
  }

  draw(): Mask {
    const start = randomInteger(this.random, SPARE_VALUES);
    return (matrix) =>
      tf.tidy(() => tf.mul(matrix, tf.reshape(tf.slice(this.pattern, start, matrix.size), matrix.shape)));
  }
}
