import { version_wasm as version } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { multiply } from '../../../numeric/sparse.ts';
import { type LocalBackend, TensorDevice } from './device.ts';
import { type Kernels, portableKernels, upload } from './kernels.ts';

export const wasmKernels: Kernels = {
  ...portableKernels,
  sparse: (matrix) => ({
    tensors: [],
    times(dense) {
      const [rows, columns] = dense.shape;
      return upload(multiply(matrix, { rows, columns, values: dense.dataSync<'float32'>() }));
    },
  }),
  // This backend has a SIMD product only for operands that are not transposed.
  matMul: (left, right, transposeLeft, transposeRight) =>
    tf.tidy(() =>
      tf.matMul(transposeLeft ? tf.transpose(left) : left, transposeRight ? tf.transpose(right) : right),
    ),
};

/** Makes WebAssembly the current backend. */
export async function openWasm(): Promise<LocalBackend> {
  if (!(await tf.setBackend('wasm'))) throw new Error('The WebAssembly backend did not start.');
  return { device: new TensorDevice(wasmKernels), description: `TensorFlow.js ${version}`, isOnGpu: false };
}
