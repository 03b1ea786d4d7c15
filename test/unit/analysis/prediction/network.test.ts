import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, test } from 'vitest';
import { connectBackend } from '../../../../app/analysis/prediction/backends/remote.ts';
import { startNativeProcess } from '../../../../app/analysis/prediction/backends/cuda.ts';
import { allNodes } from '../../../../app/analysis/prediction/examples.ts';
import { neighbourMean, neighboursFrom } from '../../../../app/analysis/prediction/links.ts';
import { applyNetwork } from '../../../../app/analysis/prediction/network/apply.ts';
import { mapWeights } from '../../../../app/analysis/prediction/network/architecture.ts';
import type { TrainingSet } from '../../../../app/analysis/prediction/network/device.ts';
import { TensorDevice } from '../../../../app/analysis/prediction/tensorflow/device.ts';
import { download, inColumnBlocks, upload } from '../../../../app/analysis/prediction/tensorflow/kernels.ts';
import { openNative } from '../../../../app/analysis/prediction/tensorflow/native.ts';
import { openWasm, wasmKernels } from '../../../../app/analysis/prediction/tensorflow/wasm.ts';
import { dot } from '../../../../app/numeric/dense.ts';
import { createRandom } from '../../../../app/numeric/random.ts';
import { emptySparse, fromEntries } from '../../../../app/numeric/sparse.ts';
import {
  ARCHITECTURES,
  largestDifference,
  lossAndGradients,
  onDevice,
  randomMatrix,
  toyTrainingSet,
  toyNodes,
} from './toy.ts';

const BACKENDS = Object.entries({ native: openNative, wasm: openWasm });

/**
 * One hidden unit, and two linked sequences: A = (1, −1) and B = (2).
 *   A₁: z = σ(0.5) = 0.62246, h̃ = tanh(1) = 0.76159, h = 0.37754 · 0.76159 = 0.28753
 *   A₂: z = σ(−0.5 − 0.28753) = 0.31270, r = σ(−1 + 0.5 · 0.28753) = 0.29813,
 *       h̃ = tanh(−1 + 2 · 0.29813 · 0.28753) = −0.67970, h = 0.31270 · 0.28753 − 0.68730 · 0.67970 = −0.37725
 *       scores 2 · tanh(h) = 0.55972 and −0.72063, so a = 0.78251 and 0.21749, and ĥ = 0.14295
 *   B₁: z = σ(1) = 0.73106, h = ĥ = 0.26894 · tanh(2) = 0.25927
 *   v¹ = tanh((0.14295 + 0.25927) / 2) = 0.19844 for both, and p = 3 · v¹ + 0.5 = 1.09532
 *   With last-state pooling, v¹ = tanh((−0.37725 + 0.25927) / 2) = −0.05892, and p = 0.32323
 */
function workedTrainingSet(pooling: 'attention' | 'last'): TrainingSet {
  const column = (...values: number[]) => ({
    rows: values.length,
    columns: 1,
    values: Float32Array.from(values),
  });
  const numbers = {
    Wz: 0.5,
    Uz: -1,
    Wr: 1,
    Ur: 0.5,
    W: 1,
    U: 2,
    Wc: 3,
    bc: 0.5,
    ...(pooling === 'attention' && { Wa: 1, va: 2 }),
  };
  return {
    architecture: {
      inputs: 1,
      hidden: 1,
      outputs: 1,
      pooling,
      layers: 1,
      combination: 'last',
      table: 'none',
    },
    optimisation: { learningRate: 0, decay: 0, dropout: 0, seed: 0 },
    weights: mapWeights(numbers, (value) => column(value)),
    nodeCount: 2,
    mean: neighbourMean({
      neighbours: neighboursFrom(fromEntries(2, 2, [0], [1]), 'both'),
      hyperedges: emptySparse(0, 2),
    }),
    sequences: { offsets: Int32Array.of(0, 2, 3), steps: column(1, -1, 2) },
    heard: allNodes(2),
    training: allNodes(2),
    validation: allNodes(2),
    emphasis: Float32Array.of(1, 1),
    expected: column(1, 0),
  };
}

describe.each(BACKENDS)('on %s', (_, open) => {
  test('the forward pass matches a case worked by hand', async () => {
    const { device } = await open();
    const trainingSet = workedTrainingSet('attention');
    const { pooled, attention } = await device.encode(
      trainingSet.architecture,
      trainingSet.weights,
      trainingSet.sequences,
    );
    expect(largestDifference(pooled.values, [0.14295, 0.25927])).toBeLessThan(5e-5);
    expect(largestDifference(attention, [0.78251, 0.21749, 1])).toBeLessThan(5e-5);

    for (const [pooling, p] of [
      ['attention', 1.09532],
      ['last', 0.32323],
    ] as const) {
      await device.begin(workedTrainingSet(pooling));
      expect(largestDifference((await device.checkpoint()).validationOutputs.values, [p, p])).toBeLessThan(
        1e-4,
      );
      expect(await device.epoch()).toBeCloseTo(((1 - p) ** 2 + p ** 2) / 2, 3);
    }
    await device.end();
  });

  test('training lowers the loss, and no tensor leaks across epochs or outlives the lesson', async () => {
    const { device } = await open();
    const before = tf.memory().numTensors;
    const trainingSet = toyTrainingSet({ combination: 'all' }, { dropout: 0.1 });
    await device.begin(trainingSet);
    const first = await device.epoch();
    const held = [tf.memory().numTensors, tf.backend().numDataIds()];
    for (let epoch = 0; epoch < 30; epoch++) await device.epoch();
    await device.checkpoint();
    expect((await device.gradients()).loss).toBeLessThan(first * 0.7);
    expect([tf.memory().numTensors, tf.backend().numDataIds()]).toEqual(held);

    await applyNetwork(trainingSet, toyNodes(), trainingSet.mean, onDevice(device));
    await device.end();
    expect(tf.memory().numTensors).toBe(before);
  });
});

describe.each(Object.entries(ARCHITECTURES))('%s', (_, changes) => {
  test('has the gradients that central differences give, with dropout', async () => {
    const { device } = await openNative();
    const trainingSet = toyTrainingSet(changes, { dropout: 0.25 });
    await device.begin(trainingSet);
    const { gradients } = await device.gradients();
    const random = createRandom(5);
    // Short enough that no ReLU of the GCN is crossed.
    const step = 2e-3;
    for (const [name, matrix] of Object.entries(trainingSet.weights)) {
      const direction = randomMatrix(matrix.rows, matrix.columns, random).values;
      const lossAt = async (distance: number) => {
        const values = matrix.values.map((value, at) => value + distance * direction[at]);
        return (
          await lossAndGradients(device, {
            ...trainingSet,
            weights: { ...trainingSet.weights, [name]: { ...matrix, values } },
          })
        )[0];
      };
      const slope = ((await lossAt(step)) - (await lossAt(-step))) / (2 * step);
      expect(Math.abs(dot(gradients[name].values, direction) - slope), name).toBeLessThan(
        8e-5 + 0.01 * Math.abs(slope),
      );
      expect(dot(gradients[name].values, gradients[name].values), name).toBeGreaterThan(1e-7);
    }
  });

  test('has the same loss and gradients on wasm, in small chunks that are computed again', async () => {
    const trainingSet = toyTrainingSet(changes);
    const native = await lossAndGradients((await openNative()).device, trainingSet);
    await openWasm();
    const chunked = new TensorDevice({ ...wasmKernels, chunkSteps: 8, keptSteps: 12 });
    expect(largestDifference(await lossAndGradients(chunked, trainingSet), native)).toBeLessThan(1e-5);
  });

  test('trained natively, predicts the same on wasm', async () => {
    const trainingSet = toyTrainingSet(changes, { dropout: 0.25 });
    const { device } = await openNative();
    await device.begin(trainingSet);
    for (let epoch = 0; epoch < 3; epoch++) await device.epoch();
    const { weights, validationOutputs } = await device.checkpoint();
    await device.end();

    const nodes = toyNodes();
    const { outputs } = await applyNetwork(
      { ...trainingSet, weights },
      nodes,
      neighbourMean(nodes.graph),
      onDevice((await openWasm()).device),
    );
    expect(largestDifference(outputs.values, validationOutputs.values)).toBeLessThan(1e-5);
  });
});

test('a chunk that is computed again gets the dropout that it had', async () => {
  await openWasm();
  const [kept, again] = [Infinity, 0].map(
    (keptSteps) => new TensorDevice({ ...wasmKernels, chunkSteps: 8, keptSteps }),
  );
  const trainingSet = toyTrainingSet({}, { dropout: 0.5 });
  expect(await lossAndGradients(again, trainingSet)).toEqual(await lossAndGradients(kept, trainingSet));
});

test('the process that CUDA runs in computes the same, and its death is an error', async () => {
  const trainingSet = toyTrainingSet({}, { dropout: 0.25 });
  const remote = await connectBackend(startNativeProcess().channel);
  const local = await lossAndGradients((await openNative()).device, trainingSet);
  expect(largestDifference(await lossAndGradients(remote.device, trainingSet), local)).toBeLessThan(1e-5);
  remote.close();
  await expect(remote.device.begin(trainingSet)).rejects.toThrow();
});

test('a sparse product that is too wide for one call is made in blocks of columns', async () => {
  await openWasm();
  const sparse = wasmKernels.sparse(fromEntries(2, 3, [0, 0, 1], [0, 2, 1], [1, 2, 3]));
  const widths = [];
  const watched = { ...sparse, times: (block) => (widths.push(block.shape[1]), sparse.times(block)) };
  const dense = upload(randomMatrix(3, 7, createRandom(1)));

  const product = await download(inColumnBlocks(watched, 3).times(dense));

  expect(widths).toEqual([3, 3, 1]);
  expect(product).toEqual(await download(sparse.times(dense)));
});
