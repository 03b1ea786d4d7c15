import { type DenseMatrix, selectDenseRows } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';

export const PLACE_SIZE = 3;

export interface LinkGraph {
  /** nodes × nodes, weighted, with an empty diagonal: the row hears from the column. */
  neighbours: SparseMatrix;
  /** hyperedges × nodes, weighted: the messages of one person or one thread. */
  hyperedges: SparseMatrix;
}

/** Sequences laid end to end. None is empty. */
export interface Sequences {
  /** Sequence i is rows offsets[i] … offsets[i + 1] − 1 of `steps`. */
  offsets: Int32Array;
  steps: DenseMatrix;
  /** For sentences, PLACE_SIZE numbers a step: 0 for the title or 1 for the text, the start and the end. */
  places?: Int32Array;
}

/** What the models read about the nodes: documents, or windows of series. */
export interface Nodes {
  /** nodes × features, for the linear models. */
  features: SparseMatrix;
  /** features × dimensions, where the features are words. */
  wordVectors?: DenseMatrix;
  graph: LinkGraph;
  stepWidth: number;
  /** Made on demand, since the steps of a whole corpus may not fit in memory. */
  sequences(nodes: Int32Array): Sequences;
}

/** What is known of each node, or NaN: the number of its class, or a value in units of about 1. */
export type Targets =
  | { kind: 'classes'; values: Float32Array; classCount: number }
  /** In the data's own units, a node's value is offset + scale · value. */
  | { kind: 'numbers'; values: Float32Array; offsets: Float64Array; scales: Float64Array };

export type NumberTargets = Extract<Targets, { kind: 'numbers' }>;

/** The last values of a series before some step. Models read them, and predict, relative to the last. */
export interface Window {
  values: Float64Array;
  last: number;
  scale: number;
  /** How many values of the series come after it. */
  cut: number;
  /** 0 if the series has not been negative so far, or else −∞. */
  floor: number;
}

export interface Problem {
  nodes: Nodes;
  targets: Targets;
  /** Nodes of one group are never split between training, validation and test. */
  groups: Int32Array;
  isForecast: boolean;
  /** For forecasts, each node's. */
  windows?: Window[];
}

/** Nodes with known targets, in ascending order. */
export interface Split {
  training: Int32Array;
  validation: Int32Array;
}

/** A model's outputs are nodes × this: a logit for each class, or one value. */
export function outputCount(targets: Targets): number {
  return targets.kind === 'classes' ? targets.classCount : 1;
}

export function allNodes(count: number): Int32Array {
  return new Int32Array(count).map((_, node) => node);
}

export function knownNodes({ values }: Targets): Int32Array {
  return allNodes(values.length).filter((node) => !Number.isNaN(values[node]));
}

export function joinNodes(...lists: Int32Array[]): Int32Array {
  const joined = new Int32Array(lists.reduce((total, list) => total + list.length, 0));
  lists.reduce((at, list) => (joined.set(list, at), at + list.length), 0);
  return joined.sort();
}

/** The inverse of a list of nodes: where each of `count` nodes stands in it, or −1. */
export function positionsOf(nodes: Int32Array, count: number): Int32Array {
  const positions = new Int32Array(count).fill(-1);
  nodes.forEach((node, position) => (positions[node] = position));
  return positions;
}

export function selectSequences({ offsets, steps, places }: Sequences, nodes: Int32Array): Sequences {
  const rows: number[] = [];
  const ends = new Int32Array(nodes.length + 1);
  nodes.forEach((node, position) => {
    for (let row = offsets[node]; row < offsets[node + 1]; row++) rows.push(row);
    ends[position + 1] = rows.length;
  });
  const placeAt = (at: number): number =>
    places?.[rows[Math.floor(at / PLACE_SIZE)] * PLACE_SIZE + (at % PLACE_SIZE)] ?? 0;
  return {
    offsets: ends,
    steps: selectDenseRows(steps, rows),
    places: places && allNodes(rows.length * PLACE_SIZE).map(placeAt),
  };
}

export function selectTargets(targets: Targets, nodes: Int32Array): Targets {
  const values = Float32Array.from(nodes, (node) => targets.values[node]);
  if (targets.kind === 'classes') return { ...targets, values };
  const select = (column: Float64Array): Float64Array => Float64Array.from(nodes, (node) => column[node]);
  return { kind: 'numbers', values, offsets: select(targets.offsets), scales: select(targets.scales) };
}
