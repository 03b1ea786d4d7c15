import { WebGPUBackend, type WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import type { SparseMatrix } from '../../../numeric/sparse.ts';
import { type LocalBackend, TensorDevice } from './device.ts';
import { type Kernels, type Matrix, portableKernels, type SparseTensor } from './kernels.ts';

/** Newer than the types that TensorFlow.js brings. */
type AdapterInfo = Record<'vendor' | 'architecture' | 'description', string> & { isFallbackAdapter: boolean };

const WORKGROUP = 64;
const MOST_CHUNK_STEPS = 131_072;
/** Of one step's row in the widest network, with room for a chunk that runs over. */
const STEP_BYTES = 2 * 4 * 256;

/** Runs in a page only. */
export async function openWebGpu(): Promise<LocalBackend> {
  const backend = 'webgpu' in tf.engine().registryFactory && (await tf.setBackend('webgpu')) && tf.backend();
  if (!(backend instanceof WebGPUBackend)) throw new Error('No adapter was found.');
  // Small tensors would otherwise go back to the processor and wait for the GPU to do so.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  const { limits, adapterInfo } = backend.device as WebGPUBackend['device'] & { adapterInfo: AdapterInfo };
  const largestBuffer = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  const kernels: Kernels = {
    ...portableKernels,
    chunkSteps: Math.min(MOST_CHUNK_STEPS, Math.floor(largestBuffer / STEP_BYTES)),
    sparse: (matrix) => gpuSparse(backend, matrix),
  };
  return {
    device: new TensorDevice(kernels),
    description: adapterInfo.description || `${adapterInfo.vendor} ${adapterInfo.architecture}`.trim(),
    isOnGpu: !adapterInfo.isFallbackAdapter,
    watch: (work) => watched(backend, work),
  };
}

/** WebGPU reports a buffer that is too large, or memory that ran out, only when asked, and computes zeros. */
async function watched<Result>(backend: WebGPUBackend, work: () => Promise<Result>): Promise<Result> {
  const { device } = backend;
  const filters = ['validation', 'out-of-memory', 'internal'] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  const result = await work();
  const errors = await Promise.all(filters.map(() => device.popErrorScope()));
  const error = errors.find((found) => found !== null);
  if (error) throw new Error(error.message.split('\n')[0]);
  if (tf.memory().numTensors === 0) emptyPool(backend);
  return result;
}

/** The backend keeps freed buffers by their exact size for ever, and every block of a corpus has new sizes. */
function emptyPool(backend: WebGPUBackend): void {
  const { freeBuffers } = backend.bufferManager as unknown as {
    freeBuffers: Map<string, { destroy(): void }[]>;
  };
  for (const buffers of freeBuffers.values()) for (const buffer of buffers.splice(0)) buffer.destroy();
}

/** One thread for each value of the product, which walks its row: no atomics, so sums are repeatable. */
const SPARSE_PRODUCT = `
  fn main(index : i32) {
    if (index < uniforms.size) {
      let columns = uniforms.outShape[1];
      let row = index / columns;
      let column = index % columns;
      var sum = 0.0;
      for (var at = offsets[row]; at < offsets[row + 1]; at++) {
        sum += values[at] * dense[indices[at] * columns + column];
      }
      setOutputAtIndex(index, sum);
    }
  }`;

function gpuSparse(backend: WebGPUBackend, { rows, offsets, indices, values }: SparseMatrix): SparseTensor {
  const tensors = [tf.tensor1d(offsets, 'int32'), tf.tensor1d(indices, 'int32'), tf.tensor1d(values)];
  return {
    tensors,
    times(dense) {
      const columns = dense.shape[1];
      const program: WebGPUProgram = {
        shaderKey: 'skeinSparseProduct',
        variableNames: ['offsets', 'indices', 'values', 'dense'],
        outputShape: [rows, columns],
        size: true,
        workgroupSize: [WORKGROUP, 1, 1],
        dispatchLayout: { x: [0, 1] },
        dispatch: [Math.ceil((rows * columns) / WORKGROUP), 1, 1],
        getUserCode: () => SPARSE_PRODUCT,
      };
      const product = backend.runWebGPUProgram(program, [...tensors, dense], 'float32');
      return tf.engine().makeTensorFromTensorInfo(product) as Matrix;
    },
  };
}
