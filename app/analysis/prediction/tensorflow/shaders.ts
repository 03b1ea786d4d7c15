import type { WebGPUBackend, WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import type { SparseMatrix } from '../../../numeric/sparse.ts';
import type { Arithmetic, Elementwise } from './elementwise.ts';
import type { Kernels, Matrix, SparseTensor } from './kernels.ts';

interface Shader {
  /** WGSL for the thread `index`. Inputs are arrays under their names, with their shapes in `uniforms`. */
  body: string;
  inputs: Record<string, tf.Tensor>;
  numbers?: Record<string, number>;
  shape: [number, number];
  /** One for each value of the output by default. */
  threads?: number;
}

const WORKGROUP = 64;

/** None of these shaders uses atomics, so their sums are repeatable. */
export function shaderKernels(backend: WebGPUBackend): Pick<Kernels, 'sparse' | 'matMul' | 'elementwise'> {
  return {
    sparse: (matrix) => sparseProduct(backend, matrix),
    matMul: (left, right, transposeLeft, transposeRight) =>
      transposeLeft && !transposeRight
        ? sumOverRows(backend, left, right)
        : tf.matMul(left, right, transposeLeft, transposeRight),
    elementwise: fused(backend),
  };
}

function dispatch(backend: WebGPUBackend, shader: Shader): Matrix {
  const { body, inputs, numbers = {}, shape, threads = shape[0] * shape[1] } = shader;
  const program: WebGPUProgram = {
    shaderKey: body,
    variableNames: Object.keys(inputs),
    uniforms: ['threads : i32,', ...Object.keys(numbers).map((name) => `${name} : f32,`)].join(' '),
    outputShape: shape,
    workgroupSize: [WORKGROUP, 1, 1],
    dispatchLayout: { x: [0, 1] },
    dispatch: [Math.ceil(threads / WORKGROUP), 1, 1],
    getUserCode: () => `${ACTIVATIONS} fn main(index : i32) { if (index < uniforms.threads) { ${body} } }`,
  };
  const output = backend.runWebGPUProgram(program, Object.values(inputs), 'float32', [
    { type: 'int32', data: [threads] },
    ...Object.values(numbers).map((number) => ({ type: 'float32', data: [number] })),
  ]);
  return tf.engine().makeTensorFromTensorInfo(output) as Matrix;
}

/** The built-in tanh may be coarse, and is no number for large values on some drivers. */
const ACTIVATIONS = `
  fn safeTanh(x : f32) -> f32 { let e = exp(-2.0 * abs(x)); return sign(x) * (1.0 - e) / (1.0 + e); }
  fn sigmoid(x : f32) -> f32 { let e = exp(-abs(x)); return select(e, 1.0, x >= 0.0) / (1.0 + e); }`;

const WGSL: Arithmetic<string> = {
  add: (left, right) => `(${left} + ${right})`,
  sum: (terms) => `(${terms.join(' + ')})`,
  sub: (left, right) => `(${left} - ${right})`,
  mul: (left, right) => `(${left} * ${right})`,
  div: (left, right) => `(${left} / ${right})`,
  neg: (value) => `(-${value})`,
  sqrt: (value) => `sqrt(${value})`,
  tanh: (value) => `safeTanh(${value})`,
  sigmoid: (value) => `sigmoid(${value})`,
  tanhGradient: (output, gradient) => `(${gradient} * (1.0 - ${output} * ${output}))`,
  sigmoidGradient: (output, gradient) => `(${gradient} * (${output} - ${output} * ${output}))`,
};

function fused(backend: WebGPUBackend): Elementwise {
  return (formula, ...operands) => {
    const inputs: Shader['inputs'] = {};
    const numbers: Record<string, number> = {};
    const values = operands.map((operand, at) => {
      if (typeof operand === 'number') {
        numbers[`n${at}`] = operand;
        return `uniforms.n${at}`;
      }
      inputs[`m${at}`] = operand;
      return `getM${at}ByOutputIndex(index)`;
    });
    const body = `result[index] = ${formula(WGSL, ...values)};`;
    return dispatch(backend, { body, inputs, numbers, shape: operands[0].shape });
  };
}

/** One thread for each value of the product, which walks its row. */
const SPARSE_PRODUCT = `
  let columns = uniforms.outShape[1];
  let row = index / columns;
  let column = index % columns;
  var sum = 0.0;
  for (var at = offsets[row]; at < offsets[row + 1]; at++) {
    sum += values[at] * dense[indices[at] * columns + column];
  }
  result[index] = sum;`;

function sparseProduct(backend: WebGPUBackend, matrix: SparseMatrix): SparseTensor {
  const sparse = {
    offsets: tf.tensor1d(matrix.offsets, 'int32'),
    indices: tf.tensor1d(matrix.indices, 'int32'),
    values: tf.tensor1d(matrix.values),
  };
  return {
    tensors: Object.values(sparse),
    times: (dense) =>
      dispatch(backend, {
        body: SPARSE_PRODUCT,
        inputs: { ...sparse, dense },
        shape: [matrix.rows, dense.shape[1]],
      }),
  };
}

/** A thread sums 4 × 4 values over one slice of the rows. Its columns are spaced so that neighbours read adjacent memory. */
const SLICE_PRODUCTS = `
  let height = uniforms.leftShape[1];
  let width = uniforms.rightShape[1];
  let down = (height + 3) / 4;
  let across = (width + 3) / 4;
  let slice = index / (down * across);
  let rows = index / across % down + down * vec4(0, 1, 2, 3);
  let columns = index % across + across * vec4(0, 1, 2, 3);
  var sums = mat4x4<f32>();
  for (var k = slice; k < uniforms.leftShape[0]; k += uniforms.threads / (down * across)) {
    let i = k * height + min(rows, vec4(height - 1));
    let j = k * width + min(columns, vec4(width - 1));
    let b = vec4(right[j.x], right[j.y], right[j.z], right[j.w]);
    sums += mat4x4(left[i.x] * b, left[i.y] * b, left[i.z] * b, left[i.w] * b);
  }
  let written = sums;
  for (var i = 0; i < 4; i++) {
    for (var j = 0; j < 4; j++) {
      if (rows[i] < height && columns[j] < width) {
        result[(slice * height + rows[i]) * width + columns[j]] = written[i][j];
      }
    }
  }`;

const SUM_OF_SLICES = `
  var sum = 0.0;
  for (var at = index; at < uniforms.slicesShape[0] * uniforms.slicesShape[1]; at += uniforms.threads) {
    sum += slices[at];
  }
  result[index] = sum;`;

const LEAST_SLICE_ROWS = 64;
const MOST_SLICES = 256;
/** Enough to occupy a large GPU, with 4 MB of partial sums. */
const WANTED_THREADS = 65_536;

/**
 * leftᵀ · right, which is every weight's gradient. It is small and its sums are long, so TensorFlow.js's
 * product, which divides only the output among threads, would leave most of a GPU idle.
 */
function sumOverRows(backend: WebGPUBackend, left: Matrix, right: Matrix): Matrix {
  const [[rows, height], [, width]] = [left.shape, right.shape];
  const tiles = Math.ceil(height / 4) * Math.ceil(width / 4);
  const count = Math.ceil(Math.min(rows / LEAST_SLICE_ROWS, WANTED_THREADS / tiles, MOST_SLICES)) || 1;
  return tf.tidy(() => {
    const slices = dispatch(backend, {
      body: SLICE_PRODUCTS,
      inputs: { left, right },
      shape: [count * height, width],
      threads: count * tiles,
    });
    return count === 1
      ? slices
      : dispatch(backend, { body: SUM_OF_SLICES, inputs: { slices }, shape: [height, width] });
  });
}
