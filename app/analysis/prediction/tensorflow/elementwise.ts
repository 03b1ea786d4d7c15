import * as tf from '@tensorflow/tfjs-core';

/** What a formula may do to its values: tensors on most backends, and shader code on WebGPU. */
export interface Arithmetic<Value> {
  add: (left: Value, right: Value) => Value;
  sum: (terms: Value[]) => Value;
  sub: (left: Value, right: Value) => Value;
  mul: (left: Value, right: Value) => Value;
  div: (left: Value, right: Value) => Value;
  neg: (value: Value) => Value;
  sqrt: (value: Value) => Value;
  tanh: (value: Value) => Value;
  sigmoid: (value: Value) => Value;
  /** The gradient before tanh, from its output and the gradient after it. */
  tanhGradient: (output: Value, gradient: Value) => Value;
  sigmoidGradient: (output: Value, gradient: Value) => Value;
}

export type Formula = <Value>(arithmetic: Arithmetic<Value>, ...operands: Value[]) => Value;

/**
 * Computes a formula for each value of `first`, which a GPU does in one pass. The other operands are matrices of
 * its shape, single rows or columns, or numbers. There may be seven matrices at most, and the formula must use each.
 */
export type Elementwise = (
  formula: Formula,
  first: tf.Tensor2D,
  ...others: (tf.Tensor2D | number)[]
) => tf.Tensor2D;

export const tensorArithmetic: Arithmetic<tf.Tensor> = {
  add: tf.add,
  sum: tf.addN,
  sub: tf.sub,
  mul: tf.mul,
  div: tf.div,
  neg: tf.neg,
  sqrt: tf.sqrt,
  tanh: tf.tanh,
  sigmoid: tf.sigmoid,
  tanhGradient: (output, gradient) => tf.mul(gradient, tf.sub(1, tf.square(output))),
  sigmoidGradient: (output, gradient) => tf.mul(gradient, tf.sub(output, tf.square(output))),
};

/** One operation of TensorFlow.js after another. */
export function stepwise(arithmetic: Arithmetic<tf.Tensor>): Elementwise {
  const asTensor = (operand: tf.Tensor | number): tf.Tensor =>
    typeof operand === 'number' ? tf.scalar(operand) : operand;
  return (formula, ...operands) =>
    tf.tidy(() => formula(arithmetic, ...operands.map(asTensor)) as tf.Tensor2D);
}

export const tanhGradient: Formula = (arithmetic, output, gradient) =>
  arithmetic.tanhGradient(output, gradient);
