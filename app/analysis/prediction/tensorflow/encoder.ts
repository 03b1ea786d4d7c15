import * as tf from '@tensorflow/tfjs-core';
import type { Weights } from '../network/architecture.ts';
import { type Chunk, splitRows, stepCounts } from './chunks.ts';
import type { Mask } from './dropout.ts';
import { tanhGradient } from './elementwise.ts';
import { gruBackward, gruForward, type GruStep } from './gru.ts';
import { type Kernels, type Matrix, scoped, through } from './kernels.ts';

/** A chunk's forward pass. It owns all of its tensors. */
export interface Trace {
  /** sequences × hidden: ĥ. */
  pooled: Matrix;
  steps: GruStep[];
  /** By packed row: `u` is tanh(Wa·h), and `a` the step's share of its sequence. */
  attention?: { u: Matrix; a: Matrix };
}

/** Scores are held within this, so that their exponentials are safe without a maximum for each sequence. */
const LARGEST_SCORE = 40;

/** The RNN layer: the GRU, then its last state or attention (equations 6–8). `masks` drop inputs, one a step. */
export function encode(kernels: Kernels, weights: Weights<Matrix>, chunk: Chunk, masks?: Mask[]): Trace {
  const { matMul } = kernels;
  const { factors: bySequence, transposed: toSteps } = chunk.collect;
  return scoped(() => {
    const inputs = chunk.inputs.map((x, step) => (masks ? masks[step](x) : tf.clone(x)));
    const steps = gruForward(kernels, weights, inputs);
    const H = packedStates(steps);
    if (!('Wa' in weights)) return { steps, pooled: through(bySequence, H) };

    const u = tf.tanh(matMul(H, weights.Wa));
    const exponentials = tf.exp(tf.clipByValue(matMul(u, weights.va), -LARGEST_SCORE, LARGEST_SCORE));
    const a = tf.div<Matrix>(exponentials, through(toSteps, through(bySequence, exponentials)));
    return { steps, pooled: through(bySequence, tf.mul(H, a)), attention: { u, a } };
  });
}

export function encodeBackward(
  kernels: Kernels,
  weights: Weights<Matrix>,
  chunk: Chunk,
  trace: Trace,
  dPooled: Matrix,
): Weights<Matrix> {
  return scoped(() => {
    const { dH, gradients } = scoped(() => poolBackward(kernels, weights, chunk, trace, dPooled));
    return { ...gradients, ...gruBackward(kernels, weights, trace.steps, splitRows(dH, stepCounts(chunk))) };
  });
}

function poolBackward(
  { matMul, elementwise }: Kernels,
  { Wa, va }: Weights<Matrix>,
  { collect }: Chunk,
  { steps, pooled, attention }: Trace,
  dPooled: Matrix,
): { dH: Matrix; gradients: Weights<Matrix> } {
  const spread = through(collect.transposed, dPooled);
  if (!attention) return { dH: spread, gradients: {} };

  const { u, a } = attention;
  const H = packedStates(steps);
  // Through the softmax: dScoreⱼ = aⱼ · (hⱼ − ĥ) · dĥ
  const baseline = through(collect.transposed, rowDots(pooled, dPooled));
  const dScores = tf.mul<Matrix>(a, tf.sub(rowDots(H, spread), baseline));
  const du = elementwise(tanhGradient, u, matMul(dScores, va, false, true));
  return {
    dH: elementwise(
      ({ add, mul }, spread, a, dScored) => add(mul(spread, a), dScored),
      spread,
      a,
      matMul(du, Wa, false, true),
    ),
    gradients: { Wa: matMul(H, du, true), va: matMul(u, dScores, true) },
  };
}

function packedStates(steps: GruStep[]): Matrix {
  return tf.concat(steps.map(({ h }) => h));
}

function rowDots(left: Matrix, right: Matrix): Matrix {
  return tf.sum(tf.mul(left, right), 1, true);
}
