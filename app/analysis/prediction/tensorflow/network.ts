import * as tf from '@tensorflow/tfjs-core';
import { createRandom } from '../../../numeric/random.ts';
import { transpose } from '../../../numeric/sparse.ts';
import { allNodes, positionsOf } from '../examples.ts';
import { selection } from '../links.ts';
import { type Architecture, combinedLayers, type Weights } from '../network/architecture.ts';
import type { TrainingSet } from '../network/device.ts';
import { type Chunk, pack, splitRows, stepCounts } from './chunks.ts';
import { Dropout, type Mask, NO_MASK } from './dropout.ts';
import { encode, encodeBackward, type Trace } from './encoder.ts';
import { sumGradients } from './gru.ts';
import {
  free,
  type Kernels,
  type LinearMap,
  linearMap,
  type Matrix,
  scoped,
  through,
  upload,
} from './kernels.ts';
import { gcnLayers, head, linkLayers, lossLayer } from './layers.ts';

/** Some of the sequences, and the way from their rows in the chunks to their nodes. */
interface Batch {
  chunks: Chunk[];
  toNodes: LinearMap;
}

/** A training set on the device. Nothing of it travels between the first epoch and the last. */
export interface Network {
  architecture: Architecture;
  mean: LinearMap;
  /** The sequences that reach a training node, then any others. */
  batches: Batch[];
  table?: Matrix;
  training: LinearMap;
  validation: LinearMap;
  expected: Matrix;
  emphasis?: Matrix;
  dropout: Dropout;
}

export function loadNetwork(kernels: Kernels, trainingSet: TrainingSet): Network {
  const { architecture, nodeCount, heard, sequences, optimisation } = trainingSet;
  const positions = positionsOf(heard, nodeCount);
  const lists = [heard, allNodes(nodeCount).filter((node) => positions[node] < 0)];
  const widest = Math.max(architecture.inputs, architecture.hidden);
  return scoped(() => ({
    architecture,
    mean: linearMap(kernels, ...trainingSet.mean),
    batches: lists.flatMap((nodes) => {
      if (!sequences || nodes.length === 0) return [];
      const { chunks, order } = pack(kernels, architecture, sequences, nodes);
      return { chunks, toNodes: linearMap(kernels, transpose(selection(order, nodeCount))) };
    }),
    table: trainingSet.table && upload(trainingSet.table),
    training: linearMap(kernels, selection(trainingSet.training, nodeCount)),
    validation: linearMap(kernels, selection(trainingSet.validation, nodeCount)),
    expected: upload(trainingSet.expected),
    emphasis: trainingSet.emphasis && upload({ ...trainingSet.expected, values: trainingSet.emphasis }),
    dropout: new Dropout(optimisation.dropout, nodeCount * widest, createRandom(optimisation.seed)),
  }));
}

export function validationOutputs(kernels: Kernels, network: Network, weights: Weights<Matrix>): Matrix {
  return scoped(() => {
    const placed = network.batches.map(({ chunks, toNodes }) => {
      const pooled = chunks.map((chunk) => scoped(() => encode(kernels, weights, chunk).pooled));
      return through(toNodes.factors, tf.concat(pooled));
    });
    const v0 = placed.length > 0 ? tf.addN(placed) : undefined;
    return abovePooling(kernels, network, weights, v0, network.validation, () => NO_MASK).outputs;
  });
}

/** One pass forward and back over the training nodes, with dropout. */
export function lossAndGradients(
  kernels: Kernels,
  network: Network,
  weights: Weights<Matrix>,
): { loss: tf.Scalar; gradients: Weights<Matrix> } {
  const drawMask = (): Mask => network.dropout.draw();
  return scoped(() => {
    const batch = network.batches.at(0);
    const rnn = batch && rnnLayer(kernels, weights, batch, drawMask);
    const { loss, gradients, dv0 } = scoped(() => {
      const upper = abovePooling(kernels, network, weights, rnn?.output, network.training, drawMask);
      const { loss, dOutputs } = lossLayer(upper.outputs, network.expected, network.emphasis);
      return { loss, ...upper.backward(dOutputs) };
    });
    return { loss, gradients: { ...gradients, ...(dv0 && rnn?.backward(dv0)) } };
  });
}

/** ĥ for each node. Memory stays bounded: past `keptSteps`, a chunk's forward pass is dropped and made again. */
function rnnLayer(
  kernels: Kernels,
  weights: Weights<Matrix>,
  { chunks, toNodes }: Batch,
  drawMask: () => Mask,
): { output: Matrix; backward(dOutput: Matrix): Weights<Matrix> } {
  const masks = chunks.map(({ inputs }) => inputs.map(drawMask));
  const forward = (index: number): Trace => encode(kernels, weights, chunks[index], masks[index]);
  let room = kernels.keptSteps;
  const passes = chunks.map((chunk, index): Trace | Pick<Trace, 'pooled'> => {
    room -= stepCounts(chunk).reduce((sum, count) => sum + count);
    return room >= 0 ? forward(index) : scoped(() => ({ pooled: forward(index).pooled }));
  });
  return {
    output: tf.tidy(() => through(toNodes.factors, tf.concat(passes.map(({ pooled }) => pooled)))),
    backward(dOutput) {
      const counts = passes.map(({ pooled }) => pooled.shape[0]);
      const dPooled = splitRows(through(toNodes.transposed, dOutput), counts);
      const terms = passes.map((pass, index) => {
        const trace = 'steps' in pass ? pass : forward(index);
        const gradients = encodeBackward(kernels, weights, chunks[index], trace, dPooled[index]);
        free(trace);
        return gradients;
      });
      return sumGradients(terms);
    },
  };
}

/** The rest of equation 12 and the head, for the nodes that `pick` selects. */
function abovePooling(
  kernels: Kernels,
  { architecture, mean, table }: Network,
  weights: Weights<Matrix>,
  v0: Matrix | undefined,
  pick: LinearMap,
  drawMask: () => Mask,
): { outputs: Matrix; backward(dOutputs: Matrix): { gradients: Weights<Matrix>; dv0?: Matrix } } {
  const combined = combinedLayers(architecture);
  const linkMask = architecture.layers > 0 ? drawMask() : NO_MASK;
  const links = v0 && linkLayers(kernels, mean, linkMask(v0), architecture.layers);
  const gcn = 'E' in weights ? gcnLayers(mean, weights.E, drawMask()) : undefined;
  const vectors = [...combined.map((layer) => links?.output[layer]), gcn?.output ?? table];
  const parts = vectors.flatMap((vector) => (vector ? through(pick.factors, vector) : []));
  const top = head(kernels, weights, parts, drawMask());
  return {
    outputs: top.output,
    backward(dOutputs) {
      const { dParts, gradients } = scoped(() => top.backward(dOutputs));
      const dVector = (part: number): Matrix => through(pick.transposed, dParts[part]);
      if (gcn) gradients.E = gcn.backward(dVector(combined.length));
      const dv0 = links?.backward((layer) =>
        combined.includes(layer) ? dVector(combined.indexOf(layer)) : undefined,
      );
      return { gradients, dv0: dv0 && linkMask(dv0) };
    },
  };
}
