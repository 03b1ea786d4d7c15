/** Times Skein's epochs for epoch.ts: epoch-process.ts SHAPE_FILE BACKEND. */
import { readFileSync } from 'node:fs';
import { BackendChain } from '../../app/analysis/prediction/backends/chain.ts';
import { createOpeners } from '../../app/analysis/prediction/backends/openers.ts';
import { allNodes } from '../../app/analysis/prediction/examples.ts';
import { neighbourMean, neighboursFrom } from '../../app/analysis/prediction/links.ts';
import { type Architecture, initialWeights } from '../../app/analysis/prediction/network/architecture.ts';
import type { TrainingSet } from '../../app/analysis/prediction/network/device.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import { zeros } from '../../app/numeric/dense.ts';
import { createRandom } from '../../app/numeric/random.ts';
import { emptySparse, fromEntries } from '../../app/numeric/sparse.ts';
import type { BackendName } from '../../app/protocol/prediction.ts';
import type { Shape, Timing } from './epoch.ts';

const architecture: Architecture = {
  inputs: 100,
  hidden: 100,
  outputs: 10,
  pooling: 'attention',
  layers: 2,
  combination: 'last',
  table: 'none',
};

function trainingSetOf({ lengths, sources, targets, classes, training }: Shape): TrainingSet {
  const count = lengths.length;
  const random = createRandom(0);
  const offsets = new Int32Array(count + 1);
  lengths.forEach((length, node) => (offsets[node + 1] = offsets[node] + length));
  const steps = zeros(offsets[count], architecture.inputs);
  for (let at = 0; at < steps.values.length; at++) steps.values[at] = random() - 0.5;
  const expected = zeros(training, architecture.outputs);
  for (let node = 0; node < training; node++) expected.values[node * expected.columns + classes[node]] = 1;
  const neighbours = neighboursFrom(fromEntries(count, count, sources, targets), 'both');
  return {
    architecture,
    optimisation: { learningRate: 0.01, decay: 5e-3, dropout: 0.5, seed: 0 },
    weights: initialWeights(architecture, count, random),
    nodeCount: count,
    mean: neighbourMean({ neighbours, hyperedges: emptySparse(0, count) }),
    sequences: { offsets, steps },
    heard: allNodes(count),
    training: allNodes(training),
    validation: Int32Array.of(training),
    expected,
  };
}

const [file, name] = process.argv.slice(2) as [string, BackendName];
const shape = JSON.parse(readFileSync(file, 'utf8')) as Shape;
await using browser = createBrowser();
using chain = new BackendChain(createOpeners(browser), name, console.error);
const { device, description } = await chain.open();
const tf = name === 'cpu' || name === 'wasm' ? await import('@tensorflow/tfjs-core') : undefined;

await device.begin(trainingSetOf(shape));
await device.epoch();
const timing: Timing = {
  device: description,
  cpuSeconds: [],
  seconds: [],
  tensors: tf && [tf.memory().numTensors],
};
for (let epoch = 0; epoch < shape.epochs; epoch++) {
  const [usage, started] = [process.cpuUsage(), performance.now()];
  await device.epoch();
  const { user, system } = process.cpuUsage(usage);
  timing.cpuSeconds.push((user + system) / 1e6);
  timing.seconds.push((performance.now() - started) / 1000);
  if (tf) timing.tensors?.push(tf.memory().numTensors);
}
console.log(JSON.stringify(timing));
