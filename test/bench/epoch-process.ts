/** Times Skein's epochs for epoch.ts: epoch-process.ts SHAPE_FILE BACKEND. */
import { readFileSync } from 'node:fs';
import { BackendChain } from '../../app/analysis/prediction/backends/chain.ts';
import { createOpeners } from '../../app/analysis/prediction/backends/openers.ts';
import { trainingSetOf } from '../../app/analysis/prediction/backends/random-training.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import type { BackendName } from '../../app/protocol/prediction.ts';
import { DBLP_WIDTH, type Workload } from '../../scripts/gpu-check/dblp.ts';
import type { Timing } from './epoch.ts';

const [file, name] = process.argv.slice(2) as [string, BackendName];
const shape = JSON.parse(readFileSync(file, 'utf8')) as Workload;
await using browser = createBrowser();
using chain = new BackendChain(createOpeners(browser), name, console.error);
const { device, description } = await chain.open();
const tf = name === 'cpu' || name === 'wasm' ? await import('@tensorflow/tfjs-core') : undefined;

await device.begin(trainingSetOf(shape, DBLP_WIDTH));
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
