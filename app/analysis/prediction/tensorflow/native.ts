import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import util from 'node:util';
import * as tf from '@tensorflow/tfjs-core';
import type { SparseMatrix } from '../../../numeric/sparse.ts';
import { type LocalBackend, TensorDevice } from './device.ts';
import { stepwise, tensorArithmetic } from './elementwise.ts';
import { inColumnBlocks, type Kernels, type Matrix, portableKernels, type SparseTensor } from './kernels.ts';

interface Attribute {
  name: string;
  type: number;
  value: number | boolean;
}

/** What Skein uses of tfjs-node-gpu's backend. The package is optional, so its own types may be absent. */
interface NativeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_BOOL' | 'TF_FLOAT' | 'TF_INT32' | 'TF_INT64', number> & {
    TF_Version: string;
    createTensor(shape: number[], type: number, values: Int32Array): number;
  };
  createOutputTensor(handle: { id: number; shape: number[]; dtype: number }): tf.Tensor;
  executeSingleOutput(operation: string, attributes: Attribute[], inputs: tf.Tensor[]): Matrix;
}

const PACKAGE = '@tensorflow/tfjs-node-gpu';

const ENVIRONMENT = {
  TF_CPP_MIN_LOG_LEVEL: '3',
  // NVIDIA's cards since Ampere would round the factors of a product to 10 bits.
  NVIDIA_TF32_OVERRIDE: '0',
  TF_FORCE_GPU_ALLOW_GROWTH: 'true',
  // Electron kills a process that asks for a large block. Under this allocator and cap, that is an error instead.
  TF_CPU_ALLOCATOR_USE_BFC: 'true',
  TF_CPU_BFC_MEM_LIMIT_IN_MB: '1900',
  TF_ENABLE_ONEDNN_OPTS: '0',
};

const GPU_CHUNK_STEPS = 131_072;
/** CUDA's sparse product has a thread for each entry and column, and counts them in 32 bits. */
const MOST_GPU_THREADS = 2 ** 31 - 2;

/** Makes libtensorflow the current backend. Whether it sees a GPU is fixed by the first call in a process. */
export async function openNative(): Promise<LocalBackend> {
  for (const [name, value] of Object.entries(ENVIRONMENT)) process.env[name] ??= value;
  // tfjs-node calls these two, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => (value ?? null) === null,
  });
  if (process.platform === 'win32') addLibraryToPath();
  requireQuietly(PACKAGE);
  await tf.setBackend('tensorflow');
  const backend = tf.backend() as unknown as NativeBackend;
  const isOnGpu = backend.isUsingGpuDevice;
  const kernels = { ...nativeKernels(backend), ...(isOnGpu && { chunkSteps: GPU_CHUNK_STEPS }) };
  return {
    device: new TensorDevice(kernels),
    description: `libtensorflow ${backend.binding.TF_Version}`,
    isOnGpu,
  };
}

/** Windows looks for tensorflow.dll beside the binding and then on PATH, and the package's installer puts it in neither. */
function addLibraryToPath(): void {
  const own = join(createRequire(import.meta.url).resolve(`${PACKAGE}/package.json`), '../deps/lib');
  const { PATH = '', SKEIN_GPU_LIBRARIES } = process.env;
  if (PATH.split(delimiter).includes(own)) return;
  // The user's libraries are at its front, and stay there.
  process.env.PATH = (SKEIN_GPU_LIBRARIES ? [PATH, own] : [own, PATH]).join(delimiter);
}

/** The binding's loader uses deprecated parts of Node, about which a user can do nothing. */
function requireQuietly(name: string): void {
  const { noDeprecation } = process;
  Reflect.set(process, 'noDeprecation', true);
  try {
    createRequire(import.meta.url)(name);
  } finally {
    Reflect.set(process, 'noDeprecation', noDeprecation);
  }
}

/** TensorFlow's own fused operations, which TensorFlow.js does not expose. */
function nativeKernels(backend: NativeBackend): Kernels {
  const { binding } = backend;
  const float = { name: 'T', type: binding.TF_ATTR_TYPE, value: binding.TF_FLOAT };
  const flag = (name: string, value = false): Attribute => ({ name, type: binding.TF_ATTR_BOOL, value });
  return {
    ...portableKernels,
    sparse: (matrix) => nativeSparse(backend, matrix, [float, flag('adjoint_a'), flag('adjoint_b')]),
    matMul: (left, right, transposeLeft, transposeRight) =>
      backend.executeSingleOutput(
        'MatMul',
        [float, flag('transpose_a', transposeLeft), flag('transpose_b', transposeRight)],
        [left, right],
      ),
    elementwise: stepwise({
      ...tensorArithmetic,
      tanhGradient: (output, gradient) =>
        backend.executeSingleOutput('TanhGrad', [float], [output, gradient]),
      sigmoidGradient: (output, gradient) =>
        backend.executeSingleOutput('SigmoidGrad', [float], [output, gradient]),
    }),
  };
}

function nativeSparse(backend: NativeBackend, matrix: SparseMatrix, attributes: Attribute[]): SparseTensor {
  const { binding } = backend;
  const { rows, columns, offsets, indices, values } = matrix;
  const cells = new Int32Array(2 * offsets[rows]);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      cells[2 * at] = row;
      cells[2 * at + 1] = indices[at];
    }
  }
  // The shape must be int64, which the binding takes as pairs of int32 and TensorFlow.js only holds.
  const shape = binding.createTensor([2], binding.TF_INT64, Int32Array.of(rows, 0, columns, 0));
  const tensors = [
    tf.tensor2d(cells, [offsets[rows], 2], 'int32'),
    tf.tensor1d(values.slice(0, offsets[rows])),
    backend.createOutputTensor({ id: shape, shape: [2], dtype: binding.TF_INT32 }),
  ];
  const typed = [...attributes, { name: 'Tindices', type: binding.TF_ATTR_TYPE, value: binding.TF_INT32 }];
  const times = (dense: Matrix): Matrix =>
    backend.executeSingleOutput('SparseTensorDenseMatMul', typed, [...tensors, dense]);
  const width = backend.isUsingGpuDevice ? Math.floor(MOST_GPU_THREADS / offsets[rows]) : Infinity;
  return inColumnBlocks({ tensors, times }, width);
}
