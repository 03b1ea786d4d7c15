import { type DenseMatrix, zeros } from '../../../numeric/dense.ts';
import type { Random } from '../../../numeric/random.ts';
import type { Combination, Pooling } from '../../../protocol/prediction.ts';

/**
 * LinkedRNN (Wang, Ma, Yin and Tang, "Linked Recurrent Neural Networks"), whose equations the comments in
 * this folder and in ../tensorflow cite, and the paper's baselines, which are the same network with parts left out.
 */
export interface Architecture {
  /** The width of a step, or 0 where no sequence is read. */
  inputs: number;
  hidden: number;
  outputs: number;
  pooling: Pooling;
  /** M. With none, this is the plain RNN. */
  layers: number;
  combination: Combination;
  /** A vector for each node, beside the sequence's: given (node2vec), or learnt through a GCN on the links alone. */
  table: 'none' | 'given' | 'gcn';
}

/** By the paper's names, and transposed: rows of a batch multiply them from the left. `E` is the GCN's table. */
export type Weights<Matrix = DenseMatrix> = Record<string, Matrix>;

/** Which of v⁰ … vᴹ make up z. */
export function combinedLayers({ inputs, layers, combination }: Architecture): number[] {
  if (inputs === 0) return [];
  const all = Array.from({ length: layers + 1 }, (_, layer) => layer);
  return { last: all.slice(-1), 'last-two': all.slice(-2), all }[combination];
}

/** How many links away a node's output looks. */
export function hopsOf({ layers, table }: Architecture): number {
  return Math.max(layers, table === 'gcn' ? 2 : 0);
}

function shapesOf(architecture: Architecture, nodes: number): Weights<[number, number]> {
  const { inputs, hidden, outputs, pooling, table } = architecture;
  const parts = combinedLayers(architecture).length + (table === 'none' ? 0 : 1);
  const shapes: Weights<[number, number]> = { Wc: [hidden, outputs], bc: [1, outputs] };
  if (parts > 1) Object.assign(shapes, { Wf: [parts * hidden, hidden], bf: [1, hidden] });
  if (table === 'gcn') shapes.E = [nodes, hidden];
  if (inputs === 0) return shapes;
  for (const gate of ['z', 'r', '']) {
    shapes[`W${gate}`] = [inputs, hidden];
    shapes[`U${gate}`] = [hidden, hidden];
  }
  if (pooling === 'attention') Object.assign(shapes, { Wa: [hidden, hidden], va: [hidden, 1] });
  return shapes;
}

/** Glorot's uniform weights, and biases of zero. They are drawn here so that every backend starts alike. */
export function initialWeights(architecture: Architecture, nodes: number, random: Random): Weights {
  return mapWeights(shapesOf(architecture, nodes), ([rows, columns], name) => {
    if (name.startsWith('b')) return zeros(rows, columns);
    const bound = Math.sqrt(6 / (rows + columns));
    return { rows, columns, values: new Float32Array(rows * columns).map(() => bound * (2 * random() - 1)) };
  });
}

export function mapWeights<From, To>(
  weights: Weights<From>,
  map: (matrix: From, name: string) => To,
): Weights<To> {
  return Object.fromEntries(Object.entries(weights).map(([name, matrix]) => [name, map(matrix, name)]));
}
