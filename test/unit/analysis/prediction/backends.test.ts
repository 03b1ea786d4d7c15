import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { expect, test, vi } from 'vitest';
import { BackendMissing } from '../../../../app/analysis/prediction/backends/backend.ts';
import { BackendChain } from '../../../../app/analysis/prediction/backends/chain.ts';
import {
  explainNoGpu,
  libraryVariables,
  startNativeProcess,
} from '../../../../app/analysis/prediction/backends/cuda.ts';
import { createOpeners } from '../../../../app/analysis/prediction/backends/openers.ts';
import { probeBackends } from '../../../../app/analysis/prediction/backends/probe.ts';
import { connectBackend } from '../../../../app/analysis/prediction/backends/remote.ts';
import { allNodes } from '../../../../app/analysis/prediction/examples.ts';
import { fitNetwork } from '../../../../app/analysis/prediction/network/fit.ts';
import { TensorDevice } from '../../../../app/analysis/prediction/tensorflow/device.ts';
import { wasmKernels } from '../../../../app/analysis/prediction/tensorflow/wasm.ts';
import { createBrowser } from '../../../../app/cli/browser.ts';
import { mapEntries } from '../../../../app/numeric/sparse.ts';
import { SkeinError } from '../../../../app/protocol/errors.ts';
import { scratchFolder } from '../../../workbench.ts';
import { toyTrainingSet, toyNodes } from './toy.ts';

const absent = (what: string) => () => Promise.reject(new BackendMissing(`There is no ${what}.`, 'Buy one.'));
const withoutGpu = { ...createOpeners(createBrowser()), cuda: absent('card'), webgpu: absent('adapter') };

function chainOf(openers, named?) {
  const warnings: string[] = [];
  return {
    chain: new BackendChain({ ...withoutGpu, ...openers }, named, (warning) => warnings.push(warning)),
    warnings,
  };
}

test('with no GPU the processor is used without a word, and wasm with a warning', async () => {
  const native = chainOf({});
  expect([(await native.chain.open()).name, native.warnings]).toEqual(['cpu', []]);
  const wasm = chainOf({ cpu: absent('binding') });
  expect((await wasm.chain.open()).name).toBe('wasm');
  expect(wasm.warnings).toEqual([expect.stringContaining('There is no binding.')]);
});

test('a named backend that is missing is an error with the cause and the remedy', async () => {
  await expect(chainOf({}, 'cuda').chain.open()).rejects.toMatchObject({
    code: 'unavailable',
    message: 'CUDA is not available. There is no card. Buy one.',
  });
});

test('when the first backend dies in a run, training goes on with the next and says so', async () => {
  const { channel } = startNativeProcess();
  const { chain, warnings } = chainOf({ cuda: () => connectBackend(channel) });
  const nodes = toyNodes();
  const targets = {
    kind: 'classes',
    values: Float32Array.from(allNodes(14), (node) => node % 3),
    classCount: 3,
  } as const;
  const sample = {
    nodes: allNodes(14),
    graph: nodes.graph,
    targets,
    training: allNodes(14),
    validation: allNodes(14),
  };
  const step = async ({ done }) => void (done === 12 && channel.close());

  const { curve } = await fitNetwork(
    nodes,
    sample,
    { ...toyTrainingSet(), title: 'Toy', epochs: 20 },
    { devices: chain, task: { step } },
  );
  expect(curve.map(({ epoch }) => epoch)).toEqual([5, 10, 15, 20]);
  // Epoch 15 is the third from the best weights so far. From the start again, it would be worse than epoch 5.
  expect(curve[2].loss).toBeLessThan(curve[0].loss);
  expect(chain.current.name).toBe('cpu');
  expect(warnings).toEqual([
    expect.stringMatching(/^CUDA failed \(.+\), so the work goes on with Native CPU\.$/),
  ]);
});

/** The real network on real kernels, some of which are replaced. */
function gpuWith(kernels) {
  const close = vi.fn();
  const device = new TensorDevice({ ...wasmKernels, ...kernels });
  return { close, webgpu: () => Promise.resolve({ device, description: 'Card', isOnGpu: true, close }) };
}

const scaledSums = (factor: number) => ({
  sparse: (matrix) => wasmKernels.sparse(mapEntries(matrix, (value) => value * factor)),
});
const wrongWayBack = {
  matMul: (left, right, transposeLeft, transposeRight) =>
    wasmKernels.matMul(left, right, transposeLeft, transposeRight && right.shape[0] !== right.shape[1]),
};

test('a GPU that only rounds differently passes the comparison and is used', async () => {
  const { webgpu, close } = gpuWith(scaledSums(1 + 1e-6));
  const { chain, warnings } = chainOf({ webgpu });
  expect([(await chain.open()).name, warnings, close.mock.calls]).toEqual(['webgpu', [], []]);
});

test.each([
  ['is off by a hundredth', scaledSums(1.01), /differs from the processor's/],
  [
    'computes zeros',
    { matMul: (...factors) => tf.zerosLike(wasmKernels.matMul(...factors)) },
    /gradients 1\.0e\+0/,
  ],
  ['computes what is no number', scaledSums(NaN), /gradients not numbers/],
  ['is wrong only on the way back', wrongWayBack, /gradients \d\.\de(-1|\+0)/],
  ['breaks down', { sparse: () => expect.unreachable('Device lost') }, /could not finish.*Device lost/],
])('a GPU that %s is passed over, with the reason', async (_, kernels, reason) => {
  const { webgpu, close } = gpuWith(kernels);
  const { chain, warnings } = chainOf({ webgpu });
  expect((await chain.open()).name).toBe('cpu');
  expect(warnings).toEqual([expect.stringMatching(/^WebGPU is not used\. /)]);
  expect(warnings[0]).toMatch(reason);
  expect(close).toHaveBeenCalledOnce();
});

test('a wrong GPU is refused when it is named, and the probe does not offer it', async () => {
  const { webgpu } = gpuWith(scaledSums(1.01));
  await expect(chainOf({ webgpu }, 'webgpu').chain.open()).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining("differs from the processor's"),
  });
  expect((await probeBackends({ ...withoutGpu, webgpu }, false)).slice(1, 3)).toMatchObject([
    { available: false, automatic: false, device: 'Card', agreement: { agrees: false } },
    { automatic: true, agreement: null },
  ]);
});

test('a cancellation is no failure of the backend, and a named backend has no successor', async () => {
  const automatic = chainOf({});
  const cancel = () => Promise.reject(new SkeinError('cancelled', 'Cancelled.'));
  await expect(automatic.chain.use(cancel)).rejects.toMatchObject({ code: 'cancelled' });
  expect([automatic.chain.current.name, automatic.warnings]).toEqual(['cpu', []]);

  const exhaust = () =>
    Promise.reject(new Error('Invalid TF_Status: 8\nMessage: OOM when allocating tensor'));
  await expect(chainOf({}, 'cpu').chain.use(exhaust)).rejects.toMatchObject({ code: 'limit' });
});

test('the probe gives each backend its device, or the reason and the remedy', async () => {
  expect(await probeBackends(withoutGpu, true)).toMatchObject([
    { name: 'cuda', available: false, automatic: false, reason: 'There is no card.', remedy: 'Buy one.' },
    { name: 'webgpu', available: false, automatic: false, device: null },
    { name: 'cpu', available: true, automatic: true, device: expect.stringMatching(/^libtensorflow 2\./) },
    { name: 'wasm', available: true, automatic: false, reason: null },
  ]);
});

test("TensorFlow's log names the libraries that are missing", () => {
  const line = (name: string) =>
    `W dso_loader.cc:64] Could not load dynamic library '${name}'; dlerror: ${name}\n`;
  const log = line('libcudart.so.11.0') + line('libcudart.so.11.0') + line('libcudnn.so.8');
  expect(explainNoGpu('libtensorflow 2.9.1', log)).toBe(
    'libtensorflow 2.9.1 could not load libcudart.so.11.0, libcudnn.so.8.',
  );
  expect(explainNoGpu('libtensorflow 2.9.1', '')).toContain('found no GPU');
});

test.skipIf(process.platform === 'win32')(
  "the user's libraries come first, and their libtensorflow is preloaded",
  () => {
    const { folder } = scratchFolder();
    mkdirSync(join(folder, 'lib'));
    writeFileSync(join(folder, 'lib', 'libtensorflow.so.2'), '');
    const variables = libraryVariables({ SKEIN_GPU_LIBRARIES: folder, LD_LIBRARY_PATH: '/opt/old' });
    const searched = variables.LD_LIBRARY_PATH.split(delimiter);
    expect([searched[0], searched.at(-1)]).toEqual([folder, '/opt/old']);
    expect(variables.LD_PRELOAD).toBe(join(folder, 'lib', 'libtensorflow.so.2'));
    expect(libraryVariables({})).toEqual({});
  },
);
