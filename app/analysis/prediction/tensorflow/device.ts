import * as tf from '@tensorflow/tfjs-core';
import { type DenseMatrix, rowOf, zeros } from '../../../numeric/dense.ts';
import { allNodes, type Sequences } from '../examples.ts';
import { type Architecture, mapWeights, type Weights } from '../network/architecture.ts';
import type { Checkpoint, Device, Encoding, TrainingSet, Optimisation } from '../network/device.ts';
import { type AdamState, adamStep, startAdam } from './adam.ts';
import { pack } from './chunks.ts';
import { NO_MASK } from './dropout.ts';
import { encode } from './encoder.ts';
import { download, free, type Kernels, type Matrix, scoped, upload } from './kernels.ts';
import { head } from './layers.ts';
import { loadNetwork, lossAndGradients, type Network, validationOutputs } from './network.ts';

/** A backend that has been opened in this process. */
export interface LocalBackend {
  device: Device;
  /** Such as the name of the card. */
  description: string;
  isOnGpu: boolean;
  /** Runs a call to the device, and throws what the backend would otherwise keep to itself. */
  watch?<Result>(work: () => Promise<Result>): Promise<Result>;
}

interface Session {
  network: Network;
  optimisation: Optimisation;
  adam: AdamState;
}

/** The network on whichever backend of TensorFlow.js is current. */
export class TensorDevice implements Device {
  private readonly kernels: Kernels;
  private session?: Session;

  constructor(kernels: Kernels) {
    this.kernels = kernels;
  }

  async begin(trainingSet: TrainingSet): Promise<void> {
    await this.end();
    this.session = scoped(() => ({
      network: loadNetwork(this.kernels, trainingSet),
      optimisation: trainingSet.optimisation,
      adam: startAdam(mapWeights(trainingSet.weights, upload)),
    }));
  }

  gradients(): Promise<{ loss: number; gradients: Weights }> {
    const { network, adam } = this.current();
    return reading(lossAndGradients(this.kernels, network, adam.weights), async ({ loss, gradients }) => ({
      loss: (await loss.data())[0],
      gradients: await downloadWeights(gradients),
    }));
  }

  epoch(): Promise<number> {
    const session = this.current();
    const { network, adam, optimisation } = session;
    return reading(lossAndGradients(this.kernels, network, adam.weights), async ({ loss, gradients }) => {
      session.adam = adamStep(this.kernels, adam, gradients, optimisation);
      free(adam);
      return (await loss.data())[0];
    });
  }

  checkpoint(): Promise<Checkpoint> {
    const { network, adam } = this.current();
    return reading(validationOutputs(this.kernels, network, adam.averaged), async (outputs) => ({
      weights: await downloadWeights(adam.averaged),
      validationOutputs: await download(outputs),
    }));
  }

  end(): Promise<void> {
    free(this.session);
    this.session = undefined;
    return Promise.resolve();
  }

  async encode(architecture: Architecture, weights: Weights, sequences: Sequences): Promise<Encoding> {
    const nodes = allNodes(sequences.offsets.length - 1);
    const { chunks, order, steps } = pack(this.kernels, architecture, sequences, nodes);
    const packed = scoped(() => {
      const onDevice = mapWeights(weights, upload);
      const passes = chunks.map((chunk) =>
        scoped(() => {
          const { pooled, attention } = encode(this.kernels, onDevice, chunk);
          return { pooled, shares: attention?.a };
        }),
      );
      const shares = passes.flatMap((pass) => pass.shares ?? []);
      const pooled = tf.concat(passes.map((pass) => pass.pooled));
      return { pooled, shares: shares.length > 0 ? tf.concat(shares) : undefined };
    });
    free(chunks);
    return reading(packed, async ({ pooled, shares }) => ({
      pooled: placeRows(await download(pooled), order),
      attention: shares && placeRows(await download(shares), steps).values,
    }));
  }

  head(weights: Weights, parts: DenseMatrix[]): Promise<DenseMatrix> {
    const outputs = scoped(
      () => head(this.kernels, mapWeights(weights, upload), parts.map(upload), NO_MASK).output,
    );
    return reading(outputs, download);
  }

  private current(): Session {
    if (!this.session) throw new Error('The device has no training set.');
    return this.session;
  }
}

/** Reading a GPU's tensors takes time, so no scope can free them. */
async function reading<Tensors, Result>(
  tensors: Tensors,
  read: (tensors: Tensors) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(tensors);
  } finally {
    free(tensors);
  }
}

async function downloadWeights(weights: Weights<Matrix>): Promise<Weights> {
  const entries = Object.entries(weights).map(
    async ([name, matrix]) => [name, await download(matrix)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

function placeRows(matrix: DenseMatrix, places: Int32Array): DenseMatrix {
  const placed = zeros(matrix.rows, matrix.columns);
  places.forEach((place, row) => rowOf(placed, place).set(rowOf(matrix, row)));
  return placed;
}
