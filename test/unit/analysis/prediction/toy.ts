import { allNodes, type Nodes, type Targets } from '../../../../app/analysis/prediction/examples.ts';
import { neighboursFrom } from '../../../../app/analysis/prediction/links.ts';
import {
  type Architecture,
  initialWeights,
  mapWeights,
} from '../../../../app/analysis/prediction/network/architecture.ts';
import type { Device, TrainingSet } from '../../../../app/analysis/prediction/network/device.ts';
import { trainingSets } from '../../../../app/analysis/prediction/network/fit.ts';
import { selectDenseRows, zeros } from '../../../../app/numeric/dense.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { emptySparse, fromEntries } from '../../../../app/numeric/sparse.ts';

const quietTask = { step: () => Promise.resolve(), warn: () => undefined };

export const onDevice = (device: Device) => ({ devices: { use: (work) => work(device) }, task: quietTask });

export function randomMatrix(rows: number, columns: number, random: () => number) {
  return { rows, columns, values: zeros(rows, columns).values.map(() => 2 * random() - 1) };
}

/** Sequences of 1 to 5 steps, with weighted, directed links and two hyperedges. The last nodes have no link. */
export function toyNodes(count = 14): Nodes {
  const random = createRandom(1);
  const lengths = Array.from({ length: count }, (_, node) => 1 + ((node * 3) % 5));
  const steps = randomMatrix(count * 5, 3, random);
  const sources = Array.from({ length: count }, () => randomInteger(random, count - 3));
  const targets = sources.map((source) => (source + 1 + randomInteger(random, count - 4)) % (count - 3));
  return {
    features: emptySparse(count, 0),
    graph: {
      neighbours: neighboursFrom(
        fromEntries(
          count,
          count,
          sources,
          targets,
          sources.map((_, at) => 1 + (at % 3)),
        ),
        'cited',
      ),
      hyperedges: fromEntries(2, count, [0, 0, 0, 1, 1], [0, 3, 5, 1, 8], [1, 0.5, 1, 1, 1]),
    },
    stepWidth: 3,
    sequences(nodes) {
      const rows = [...nodes].map((node) =>
        Array.from({ length: lengths[node] }, (_, step) => node * 5 + step),
      );
      const offsets = rows.reduce((ends, { length }) => [...ends, ends.at(-1) + length], [0]);
      return { offsets: Int32Array.from(offsets), steps: selectDenseRows(steps, rows.flat()) };
    },
  };
}

/** The first 6 nodes train, and all are validated. Weights are large enough to bend every activation. */
export function toyTrainingSet(
  changes: Partial<Architecture> = {},
  { dropout = 0, count = 14 } = {},
): TrainingSet {
  const architecture: Architecture = {
    inputs: 3,
    hidden: 4,
    outputs: 3,
    pooling: 'attention',
    layers: 2,
    combination: 'last',
    table: 'none',
    ...changes,
  };
  const random = createRandom(2);
  const nodes = toyNodes(count);
  const values = Float32Array.from(allNodes(count), (node) => node % 3);
  const units = new Float64Array(count).fill(1);
  const targets: Targets =
    architecture.outputs > 1
      ? { kind: 'classes', values, classCount: 3 }
      : { kind: 'numbers', values, offsets: units, scales: units.map((_, node) => 1 + (node % 2)) };
  const sample = {
    nodes: allNodes(count),
    graph: nodes.graph,
    targets,
    training: allNodes(6),
    validation: allNodes(count),
  };
  const weights = mapWeights(initialWeights(architecture, count, random), ({ rows, columns }) =>
    randomMatrix(rows, columns, random),
  );
  const table = architecture.table === 'given' ? randomMatrix(count, 4, random) : undefined;
  const optimisation = { learningRate: 0.02, decay: 1e-3, dropout, seed: 3 };
  return trainingSets(nodes, sample, { architecture, table, optimisation })(sample.training, weights);
}

/** The six variants, regression, and the baselines. */
export const ARCHITECTURES: Record<string, Partial<Architecture>> = {
  LinkedRNN11: { pooling: 'last' },
  LinkedRNN12: { pooling: 'last', combination: 'last-two' },
  LinkedRNN13: { pooling: 'last', combination: 'all' },
  LinkedRNN21: {},
  LinkedRNN22: { combination: 'last-two' },
  LinkedRNN23: { combination: 'all' },
  regression: { outputs: 1, combination: 'all', layers: 1 },
  RNN: { layers: 0 },
  node2vec: { inputs: 0, layers: 0, table: 'given' },
  GCN: { inputs: 0, layers: 0, table: 'gcn' },
  'RNN-node2vec': { layers: 0, table: 'given' },
  'RNN-GCN': { layers: 0, table: 'gcn' },
};

/** The loss, then every gradient in the order of their names. */
export async function lossAndGradients(device: Device, trainingSet: TrainingSet): Promise<number[]> {
  await device.begin(trainingSet);
  const { loss, gradients } = await device.gradients();
  await device.end();
  return [
    loss,
    ...Object.keys(trainingSet.weights)
      .sort()
      .flatMap((name) => [...gradients[name].values]),
  ];
}

export function largestDifference(left: ArrayLike<number>, right: ArrayLike<number>): number {
  if (left.length !== right.length || left.length === 0) return Infinity;
  return Math.max(...Array.from(left, (value, at) => Math.abs(value - right[at])));
}
