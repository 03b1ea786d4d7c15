import * as tf from '@tensorflow/tfjs-core';
import { rowOf, zeros } from '../../../numeric/dense.ts';
import { transpose } from '../../../numeric/sparse.ts';
import type { Sequences } from '../examples.ts';
import { selection } from '../links.ts';
import type { Architecture } from '../network/architecture.ts';
import { type Kernels, type LinearMap, linearMap, type Matrix, upload } from './kernels.ts';

/**
 * Sequences that go through the GRU together, longest first, so that those which still run at a step
 * are the first rows and nothing is padded. "Packed" rows are all first steps, then all second steps, …
 */
export interface Chunk {
  /** One matrix for each step: running sequences × inputs. */
  inputs: Matrix[];
  /** sequences × packed rows: sums a sequence's steps for attention, or else picks its last. */
  collect: LinearMap;
}

export interface Packing {
  chunks: Chunk[];
  /** The sequences, in the order of the chunks' rows. */
  order: Int32Array;
  /** The row of `Sequences.steps` that each packed row holds. */
  steps: Int32Array;
}

export function pack(
  kernels: Kernels,
  { pooling }: Architecture,
  sequences: Sequences,
  nodes: Int32Array,
): Packing {
  const { offsets } = sequences;
  const lengthOf = (node: number): number => offsets[node + 1] - offsets[node];
  const order = nodes.toSorted((left, right) => lengthOf(right) - lengthOf(left) || left - right);
  const total = order.reduce((sum, node) => sum + lengthOf(node), 0);
  const chunkSteps = total / Math.max(1, Math.round(total / kernels.chunkSteps));

  const chunks: Chunk[] = [];
  const steps: number[] = [];
  for (let start = 0, end = 0; start < order.length; start = end) {
    for (let size = 0; end < order.length && size < chunkSteps; end++) size += lengthOf(order[end]);
    const members = order.subarray(start, end);
    const owners: number[] = [];
    const lasts = new Int32Array(members.length);
    const inputs = Array.from({ length: lengthOf(members[0]) }, (_, step) => {
      const running = members.filter((node) => lengthOf(node) > step);
      const input = zeros(running.length, sequences.steps.columns);
      running.forEach((node, row) => {
        rowOf(input, row).set(rowOf(sequences.steps, offsets[node] + step));
        steps.push(offsets[node] + step);
        lasts[row] = owners.push(row) - 1;
      });
      return upload(input);
    });
    const collect =
      pooling === 'attention'
        ? transpose(selection(Int32Array.from(owners), members.length))
        : selection(lasts, owners.length);
    chunks.push({ inputs, collect: linearMap(kernels, collect) });
  }
  return { chunks, order, steps: Int32Array.from(steps) };
}

export function stepCounts({ inputs }: Chunk): number[] {
  return inputs.map(({ shape }) => shape[0]);
}

/** The inverse of concatenating rows. */
export function splitRows(matrix: Matrix, counts: number[]): Matrix[] {
  return counts.length === 1 ? [matrix] : tf.split(matrix, counts);
}
