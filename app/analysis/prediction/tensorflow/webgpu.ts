import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { type LocalBackend, TensorDevice } from './device.ts';
import { type Kernels, portableKernels } from './kernels.ts';
import { shaderKernels } from './shaders.ts';

/** Newer than the types that TensorFlow.js brings. */
type AdapterInfo = Record<'vendor' | 'architecture' | 'description', string> & { isFallbackAdapter: boolean };

/** TensorFlow.js's MatMulPackedProgram. */
const TILED_PRODUCT = 3;
const MOST_CHUNK_STEPS = 131_072;
/** Of one step's row in the widest network, with room for a chunk that runs over. */
const STEP_BYTES = 2 * 4 * 256;

/** Needs `navigator.gpu` to be there before this module loads. */
export async function openWebGpu(): Promise<LocalBackend> {
  const backend = 'webgpu' in tf.engine().registryFactory && (await tf.setBackend('webgpu')) && tf.backend();
  if (!(backend instanceof WebGPUBackend)) throw new Error('No adapter was found.');
  // Small tensors would otherwise go back to the processor and wait for the GPU to do so.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  // One kind of product at every size, so that the comparison with the processor tests the kind that trains.
  tf.env().set('WEBGPU_MATMUL_PROGRAM_TYPE', TILED_PRODUCT);
  const { limits, adapterInfo } = backend.device as WebGPUBackend['device'] & { adapterInfo: AdapterInfo };
  const largestBuffer = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
  const kernels: Kernels = {
    ...portableKernels,
    chunkSteps: Math.min(MOST_CHUNK_STEPS, Math.floor(largestBuffer / STEP_BYTES)),
    ...shaderKernels(backend),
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
