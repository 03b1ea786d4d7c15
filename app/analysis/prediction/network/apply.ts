import { type DenseMatrix, selectDenseRows, zeros } from '../../../numeric/dense.ts';
import { topIndices } from '../../../numeric/ranking.ts';
import { allNodes, type Nodes, PLACE_SIZE, type Sequences } from '../examples.ts';
import { applyMean, type NeighbourMean } from '../links.ts';
import { combinedLayers } from './architecture.ts';
import type { Runtime } from './device.ts';
import type { NetworkModel } from './fit.ts';

/** How many steps of each node are remembered. */
export const ATTENDED_STEPS = 3;

/** nodes × ATTENDED_STEPS: the places of the sentences that attention weighed most, and their weights. */
export interface Attention {
  places: Int32Array;
  weights: Float32Array;
}

type Source = Pick<Nodes, 'graph' | 'sequences'>;

const BLOCK_NODES = 4096;

/**
 * The outputs for every node. The device sees one block of nodes at a time, and the link layers, which
 * have no weights, run here in between, so no tensor grows with the corpus.
 */
export async function applyNetwork(
  model: NetworkModel,
  nodes: Source,
  mean: NeighbourMean,
  context: Runtime,
): Promise<{ outputs: DenseMatrix; attention?: Attention }> {
  const { architecture, weights, table } = model;
  const count = nodes.graph.neighbours.rows;
  const encoded = architecture.inputs > 0 ? await encodeAll(model, nodes, context) : undefined;
  const v = encoded ? [encoded.pooled] : [];
  for (let k = 0; k < architecture.layers; k++) v.push(activate(applyMean(mean, v[k]), Math.tanh));
  const vectors = combinedLayers(architecture).map((layer) => v[layer]);
  if (table) vectors.push(table);
  if (architecture.table === 'gcn') {
    const hidden = activate(applyMean(mean, weights.E), (value) => Math.max(0, value));
    vectors.push(applyMean(mean, hidden));
  }

  const outputs = zeros(count, architecture.outputs);
  for (const block of blocksOf(count)) {
    const parts = vectors.map((vector) => selectDenseRows(vector, block));
    const { values } = await context.devices.use((device) => device.head(weights, parts));
    outputs.values.set(values, block[0] * outputs.columns);
    await context.task.step({ stage: 'Predicting', done: block[0], total: count });
  }
  return { outputs, attention: encoded?.attention };
}

async function encodeAll(
  { architecture, weights }: NetworkModel,
  nodes: Source,
  { devices, task }: Runtime,
): Promise<{ pooled: DenseMatrix; attention: Attention }> {
  const count = nodes.graph.neighbours.rows;
  const pooled = zeros(count, architecture.hidden);
  const attention = {
    places: new Int32Array(count * ATTENDED_STEPS * PLACE_SIZE),
    weights: new Float32Array(count * ATTENDED_STEPS),
  };
  for (const block of blocksOf(count)) {
    await task.step({ stage: 'Reading every sequence', done: block[0], total: count });
    const sequences = nodes.sequences(block);
    const encoding = await devices.use((device) => device.encode(architecture, weights, sequences));
    pooled.values.set(encoding.pooled.values, block[0] * pooled.columns);
    if (encoding.attention) cached(attention, block, sequences, encoding.attention);
  }
  return { pooled, attention };
}

function cached(
  attention: Attention,
  block: Int32Array,
  { offsets, places }: Sequences,
  shares: Float32Array,
): void {
  if (!places) return;
  block.forEach((node, row) => {
    topIndices(shares.subarray(offsets[row], offsets[row + 1]), ATTENDED_STEPS).forEach((index, rank) => {
      const [step, slot] = [offsets[row] + index, node * ATTENDED_STEPS + rank];
      attention.places.set(places.subarray(step * PLACE_SIZE, (step + 1) * PLACE_SIZE), slot * PLACE_SIZE);
      attention.weights[slot] = shares[step];
    });
  });
}

function* blocksOf(count: number): Generator<Int32Array> {
  const nodes = allNodes(count);
  for (let start = 0; start < count; start += BLOCK_NODES) yield nodes.subarray(start, start + BLOCK_NODES);
}

function activate(matrix: DenseMatrix, activation: (value: number) => number): DenseMatrix {
  const { values } = matrix;
  for (let at = 0; at < values.length; at++) values[at] = activation(values[at]);
  return matrix;
}
