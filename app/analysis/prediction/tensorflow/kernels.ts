import * as tf from '@tensorflow/tfjs-core';
import type { DenseMatrix } from '../../../numeric/dense.ts';
import { type SparseMatrix, transpose } from '../../../numeric/sparse.ts';
import { type Elementwise, stepwise, tensorArithmetic } from './elementwise.ts';

export type Matrix = tf.Tensor2D;

/** A sparse matrix on the device. `tensors` is there so that scopes find and free them. */
export interface SparseTensor {
  tensors: tf.Tensor[];
  times(dense: Matrix): Matrix;
}

/** The few operations in which backends differ. */
export interface Kernels {
  /** How many steps go through the GRU at once: small for a processor's cache, large for a GPU. */
  chunkSteps: number;
  /** For how many steps the forward pass is kept for the backward pass. The rest is computed again. */
  keptSteps: number;
  sparse: (matrix: SparseMatrix) => SparseTensor;
  matMul: (left: Matrix, right: Matrix, transposeLeft?: boolean, transposeRight?: boolean) => Matrix;
  elementwise: Elementwise;
}

export const portableKernels: Omit<Kernels, 'sparse'> = {
  chunkSteps: 16_384,
  keptSteps: 160_000,
  matMul: (left, right, transposeLeft, transposeRight) =>
    tf.matMul(left, right, transposeLeft, transposeRight),
  elementwise: stepwise(tensorArithmetic),
};

/** A product with sparse factors, and the product with their transpose that its gradient needs. */
export interface LinearMap {
  factors: SparseTensor[];
  transposed: SparseTensor[];
}

export function linearMap(kernels: Kernels, ...factors: SparseMatrix[]): LinearMap {
  return {
    factors: factors.map((factor) => kernels.sparse(factor)),
    transposed: factors.map((factor) => kernels.sparse(transpose(factor))).reverse(),
  };
}

export function through(factors: SparseTensor[], dense: Matrix): Matrix {
  return tf.tidy(() => factors.reduce((product, factor) => factor.times(product), dense));
}

/** The same product, made from at most `width` columns of the dense factor at a time. */
export function inColumnBlocks(sparse: SparseTensor, width: number): SparseTensor {
  const times = (dense: Matrix): Matrix => {
    const columns = dense.shape[1];
    if (columns <= width) return sparse.times(dense);
    const widths = Array.from({ length: Math.ceil(columns / width) }, (_, block) =>
      Math.min(width, columns - block * width),
    );
    return tf.tidy(() =>
      tf.concat(
        tf.split<Matrix>(dense, widths, 1).map((block) => sparse.times(block)),
        1,
      ),
    );
  };
  return { tensors: sparse.tensors, times };
}

/** Frees every tensor that `compute` made and did not return, wherever it stands in the result. */
export function scoped<Result>(compute: () => Result): Result {
  return tf.tidy(compute as () => tf.TensorContainer) as Result;
}

export function free(...containers: unknown[]): void {
  tf.dispose(containers as tf.TensorContainer);
}

export function upload({ rows, columns, values }: DenseMatrix): Matrix {
  return tf.tensor2d(values, [rows, columns]);
}

export async function download(matrix: Matrix): Promise<DenseMatrix> {
  const [rows, columns] = matrix.shape;
  return { rows, columns, values: await matrix.data<'float32'>() };
}

export function firstRows(matrix: Matrix, rows: number): Matrix {
  return matrix.shape[0] === rows ? matrix : tf.slice(matrix, 0, rows);
}
