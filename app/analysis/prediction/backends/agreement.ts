import type { Agreement, Quantity } from '../../../protocol/prediction.ts';
import type { Device, TrainingSet } from '../network/device.ts';
import { type Backend, causeOf } from './backend.ts';
import { randomShape, trainingSetOf } from './random-training.ts';

/** What a device computed from a training set. Each quantity is one or more arrays, which are compared one by one. */
export interface Trial {
  results: Record<Quantity, ArrayLike<number>[]>;
  /** Of each epoch. The first also compiles shaders and fills caches. */
  seconds: number[];
}

/** Sums in another order differ by about a millionth, and half precision by several thousandths. */
export const TOLERANCE = 1e-3;

/** One chunk on every backend, so that all draw the same dropout masks. */
const SMALL = { sequences: 150, links: 400, meanLength: 3, longest: 5 };
const SMALL_WIDTH = 20;
const SMALL_EPOCHS = 3;

/** Makes every call that training and predicting make. */
export async function runTrial(device: Device, trainingSet: TrainingSet, epochs: number): Promise<Trial> {
  const { architecture, weights, sequences } = trainingSet;
  await device.begin(trainingSet);
  const { gradients } = await device.gradients();
  const losses: number[] = [];
  const seconds: number[] = [];
  for (let epoch = 0; epoch < epochs; epoch++) {
    const started = performance.now();
    losses.push(await device.epoch());
    seconds.push((performance.now() - started) / 1000);
  }
  const predictions = [(await device.checkpoint()).validationOutputs.values];
  await device.end();
  if (sequences) {
    const { pooled } = await device.encode(architecture, weights, sequences);
    predictions.push((await device.head(weights, [pooled])).values);
  }
  return {
    results: {
      losses: losses.map((loss) => [loss]),
      gradients: Object.keys(weights).map((name) => gradients[name].values),
      predictions,
    },
    seconds,
  };
}

/** ‖found − expected‖ / ‖expected‖. */
function relativeError(found: ArrayLike<number>, expected: ArrayLike<number>): number {
  if (found.length !== expected.length) return NaN;
  let [error, size] = [0, 0];
  for (let at = 0; at < expected.length; at++) {
    error += (found[at] - expected[at]) ** 2;
    size += expected[at] ** 2;
  }
  return error === 0 ? 0 : Math.sqrt(error / size);
}

export function compareTrials(found: Trial, expected: Trial): Agreement {
  const largest = (quantity: Quantity): number | null => {
    const errors = expected.results[quantity].map((array, at) =>
      relativeError(found.results[quantity][at], array),
    );
    return errors.every(Number.isFinite) ? Math.max(...errors) : null;
  };
  const differences = {
    losses: largest('losses'),
    gradients: largest('gradients'),
    predictions: largest('predictions'),
  };
  const agrees = Object.values(differences).every(
    (difference) => difference !== null && difference <= TOLERANCE,
  );
  return { agrees, tolerance: TOLERANCE, differences, failure: null };
}

export function failedTrial(error: unknown): Agreement {
  return { agrees: false, tolerance: TOLERANCE, differences: null, failure: causeOf(error) };
}

/**
 * Trains one small seeded LinkedRNN on a GPU and on the processor. The answer is never kept: it is
 * quick to find, and WebGPU does not tell when its driver has changed.
 */
export async function compareWithProcessor(
  gpu: Device,
  openProcessor: () => Promise<Backend>,
): Promise<Agreement> {
  const trainingSet = trainingSetOf(randomShape(SMALL), SMALL_WIDTH);
  const expected = await runTrial((await openProcessor()).device, trainingSet, SMALL_EPOCHS);
  return runTrial(gpu, trainingSet, SMALL_EPOCHS).then(
    (found) => compareTrials(found, expected),
    failedTrial,
  );
}
