import type { DenseMatrix } from '../../../numeric/dense.ts';
import type { Task } from '../../../protocol/progress.ts';
import type { Sequences, Split } from '../examples.ts';
import type { NeighbourMean } from '../links.ts';
import type { Architecture, Weights } from './architecture.ts';

export interface Optimisation {
  learningRate: number;
  /** L2 penalty. */
  decay: number;
  dropout: number;
  seed: number;
}

/** All that a device holds while it trains. */
export interface TrainingSet extends Split {
  architecture: Architecture;
  optimisation: Optimisation;
  weights: Weights;
  nodeCount: number;
  mean: NeighbourMean;
  sequences?: Sequences;
  table?: DenseMatrix;
  /** The nodes whose sequences reach a training node. The others are read for validation only. */
  heard: Int32Array;
  /** training nodes × outputs: one-hot rows, or values. */
  expected: DenseMatrix;
  /** For values: how much each one's squared error counts. Without it, the loss is cross-entropy. */
  emphasis?: Float32Array;
}

export interface Checkpoint {
  weights: Weights;
  validationOutputs: DenseMatrix;
}

export interface Encoding {
  /** sequences × hidden: ĥ. */
  pooled: DenseMatrix;
  /** The weight of each step in its sequence, where pooling is by attention. */
  attention?: Float32Array;
}

/** The network on one backend. Only plain arrays go in and out, so it may be in another process. */
export interface Device {
  /** Replaces the training set, if there is one. */
  begin(trainingSet: TrainingSet): Promise<void>;
  /** The training loss and its gradients, without the penalty, leaving the weights as they are. */
  gradients(): Promise<{ loss: number; gradients: Weights }>;
  /** One full-batch step. Returns the training loss before it. */
  epoch(): Promise<number>;
  checkpoint(): Promise<Checkpoint>;
  end(): Promise<void>;

  encode(architecture: Architecture, weights: Weights, sequences: Sequences): Promise<Encoding>;
  /** The outputs for some nodes, from the vectors that make up their z. */
  head(weights: Weights, parts: DenseMatrix[]): Promise<DenseMatrix>;
}

/** The devices that a job may use, in order. */
export interface Devices {
  /** Runs `work` on the current device and ends its training set. If the device fails, `work` is called again on the next. */
  use<Result>(work: (device: Device) => Promise<Result>): Promise<Result>;
}

/** Where networks run, and who watches. */
export interface Runtime {
  devices: Devices;
  task: Task;
}
