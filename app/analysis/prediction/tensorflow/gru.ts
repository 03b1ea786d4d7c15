import * as tf from '@tensorflow/tfjs-core';
import { mapWeights, type Weights } from '../network/architecture.ts';
import type { Formula } from './elementwise.ts';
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

const sigmoidOfSum: Formula = ({ sigmoid, add }, left, right) => sigmoid(add(left, right));
const tanhOfSum: Formula = ({ tanh, add }, left, right) => tanh(add(left, right));
const withoutShare: Formula = ({ sub, mul }, value, share) => sub(value, mul(share, value));
const nextState: Formula = ({ add, sub, mul }, candidate, z, before) =>
  add(candidate, mul(z, sub(before, candidate)));

// The gradients of the candidate and the gates are taken before their activations.
const candidateGradient: Formula = (arithmetic, dh, z, candidate) =>
  arithmetic.tanhGradient(candidate, withoutShare(arithmetic, dh, z));
const firstUpdateGradient: Formula = ({ sigmoidGradient, mul, neg }, dh, z, candidate) =>
  sigmoidGradient(z, mul(dh, neg(candidate)));
const updateGradient: Formula = ({ sigmoidGradient, mul, sub }, dh, z, candidate, before) =>
  sigmoidGradient(z, mul(dh, sub(before, candidate)));
const resetGradient: Formula = ({ sigmoidGradient, mul }, dReset, r, before) =>
  sigmoidGradient(r, mul(dReset, before));
const stateGradient: Formula = ({ sum, mul }, dh, z, dReset, r, throughZ, throughR) =>
  sum([mul(dh, z), mul(dReset, r), throughZ, throughR]);

/** Equations 2–5. Each input has no more rows than the one before. */
export function gruForward(kernels: Kernels, weights: Weights<Matrix>, inputs: Matrix[]): GruStep[] {
  const steps = [scoped(() => firstStep(kernels, weights, inputs[0]))];
  for (const x of inputs.slice(1)) {
    steps.push(scoped(() => nextStep(kernels, weights, x, firstRows(steps[steps.length - 1].h, x.shape[0]))));
  }
  return steps;
}

function firstStep({ matMul, elementwise }: Kernels, { Wz, W }: Weights<Matrix>, x: Matrix): GruStep {
  const z = tf.sigmoid(matMul(x, Wz));
  const candidate = tf.tanh(matMul(x, W));
  return { x, z, candidate, h: elementwise(withoutShare, candidate, z) };
}

function nextStep(
  { matMul, elementwise }: Kernels,
  weights: Weights<Matrix>,
  x: Matrix,
  before: Matrix,
): GruStep {
  const { Wz, Uz, Wr, Ur, W, U } = weights;
  const z = scoped(() => elementwise(sigmoidOfSum, matMul(x, Wz), matMul(before, Uz)));
  const r = scoped(() => elementwise(sigmoidOfSum, matMul(x, Wr), matMul(before, Ur)));
  const candidate = elementwise(tanhOfSum, matMul(x, W), matMul(tf.mul(r, before), U));
  const h = elementwise(nextState, candidate, z, before);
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
  { matMul, elementwise }: Kernels,
  { Uz, Ur, U }: Weights<Matrix>,
  { x, z, candidate, recurrence }: GruStep,
  dh: Matrix,
): { gradients: Weights<Matrix>; dBefore?: Matrix } {
  const dCandidate = elementwise(candidateGradient, dh, z, candidate);
  const dz = recurrence
    ? elementwise(updateGradient, dh, z, candidate, recurrence.before)
    : elementwise(firstUpdateGradient, dh, z, candidate);
  const gradients = { Wz: matMul(x, dz, true), W: matMul(x, dCandidate, true) };
  if (!recurrence) return { gradients };

  const { before, r } = recurrence;
  const dReset = matMul(dCandidate, U, false, true);
  const dr = elementwise(resetGradient, dReset, r, before);
  return {
    gradients: {
      ...gradients,
      Wr: matMul(x, dr, true),
      Uz: matMul(before, dz, true),
      Ur: matMul(before, dr, true),
      U: matMul(tf.mul(r, before), dCandidate, true),
    },
    dBefore: elementwise(
      stateGradient,
      dh,
      z,
      dReset,
      r,
      matMul(dz, Uz, false, true),
      matMul(dr, Ur, false, true),
    ),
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
