import * as tf from '@tensorflow/tfjs-core';
import { mapWeights, type Weights } from '../network/architecture.ts';
import { firstRows, free, type Kernels, type Matrix, scoped } from './kernels.ts';

/** One step of the running sequences, as the backward pass needs it. */
export interface GruStep {
  x: Matrix;
  z: Matrix;
  /** h̃ */
  candidate: Matrix;
  h: Matrix;
  /** Absent at the first step, where the state before is zero. */
  recurrence?: { before: Matrix; r: Matrix };
}

/** Equations 2–5. Each input has no more rows than the one before. */
export function gruForward(kernels: Kernels, weights: Weights<Matrix>, inputs: Matrix[]): GruStep[] {
  const steps = [scoped(() => firstStep(kernels, weights, inputs[0]))];
  for (const x of inputs.slice(1)) {
    steps.push(scoped(() => nextStep(kernels, weights, x, firstRows(steps[steps.length - 1].h, x.shape[0]))));
  }
  return steps;
}

function firstStep({ matMul }: Kernels, { Wz, W }: Weights<Matrix>, x: Matrix): GruStep {
  const z = tf.sigmoid(matMul(x, Wz));
  const candidate = tf.tanh(matMul(x, W));
  return { x, z, candidate, h: tf.sub(candidate, tf.mul(z, candidate)) };
}

function nextStep({ matMul }: Kernels, weights: Weights<Matrix>, x: Matrix, before: Matrix): GruStep {
  const { Wz, Uz, Wr, Ur, W, U } = weights;
  const z = tf.sigmoid(tf.add<Matrix>(matMul(x, Wz), matMul(before, Uz)));
  const r = tf.sigmoid(tf.add<Matrix>(matMul(x, Wr), matMul(before, Ur)));
  const candidate = tf.tanh(tf.add<Matrix>(matMul(x, W), matMul(tf.mul(r, before), U)));
  const h = tf.add<Matrix>(candidate, tf.mul(z, tf.sub(before, candidate)));
  return { x, z, candidate, h, recurrence: { before, r } };
}

/** The weights' gradients, from the gradient that pooling sends to each step's h. `dA` is ∂loss/∂A throughout. */
export function gruBackward(
  kernels: Kernels,
  weights: Weights<Matrix>,
  steps: GruStep[],
  dStates: Matrix[],
): Weights<Matrix> {
  const terms: Weights<Matrix>[] = [];
  let carried: Matrix | undefined;
  for (let step = steps.length - 1; step >= 0; step--) {
    const result = scoped(() => {
      const dh = carried
        ? tf.add<Matrix>(dStates[step], padRows(carried, dStates[step].shape[0]))
        : dStates[step];
      return stepBackward(kernels, weights, steps[step], dh);
    });
    free(carried);
    carried = result.dBefore;
    terms.push(result.gradients);
  }
  return sumGradients(terms);
}

function stepBackward(
  { matMul, tanhGradient, sigmoidGradient }: Kernels,
  { Uz, Ur, U }: Weights<Matrix>,
  { x, z, candidate, recurrence }: GruStep,
  dh: Matrix,
): { gradients: Weights<Matrix>; dBefore?: Matrix } {
  // dz, dr and dCandidate are taken before their activations.
  const dKept = tf.mul<Matrix>(dh, z);
  const dCandidate = tanhGradient(candidate, tf.sub(dh, dKept));
  const dz = sigmoidGradient(
    z,
    tf.mul(dh, recurrence ? tf.sub(recurrence.before, candidate) : tf.neg(candidate)),
  );
  const gradients = { Wz: matMul(x, dz, true), W: matMul(x, dCandidate, true) };
  if (!recurrence) return { gradients };

  const { before, r } = recurrence;
  const dReset = matMul(dCandidate, U, false, true);
  const dr = sigmoidGradient(r, tf.mul(dReset, before));
  return {
    gradients: {
      ...gradients,
      Wr: matMul(x, dr, true),
      Uz: matMul(before, dz, true),
      Ur: matMul(before, dr, true),
      U: matMul(tf.mul(r, before), dCandidate, true),
    },
    dBefore: tf.addN([dKept, tf.mul(dReset, r), matMul(dz, Uz, false, true), matMul(dr, Ur, false, true)]),
  };
}

function padRows(matrix: Matrix, rows: number): Matrix {
  const missing = rows - matrix.shape[0];
  return missing === 0
    ? matrix
    : tf.pad(matrix, [
        [0, missing],
        [0, 0],
      ]);
}

/** WebGPU binds each term as a buffer of its own, and adapters need allow only eight. */
const MOST_TERMS = 6;

/** Sums by name. */
export function sumGradients(terms: Weights<Matrix>[]): Weights<Matrix> {
  return mapWeights(Object.assign({}, ...terms) as Weights<Matrix>, (_, name) => {
    const left = terms.flatMap((term) => term[name] ?? []);
    while (left.length > 1) left.push(tf.addN(left.splice(0, MOST_TERMS)));
    return left[0];
  });
}
