import { createOpeners } from '../../app/analysis/prediction/backends/openers.ts';
import { applyNetwork } from '../../app/analysis/prediction/network/apply.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import {
  ARCHITECTURES,
  largestDifference,
  lossAndGradients,
  onDevice,
  toyTrainingSet,
  toyNodes,
} from '../unit/analysis/prediction/toy.ts';
import { expect, test } from './fixtures.ts';
import { makeProject, runSkein } from './projects.ts';

// Where there is no GPU, SwiftShader compiles every shader on the processor.
test.slow();

test('WebGPU agrees with native TensorFlow and wasm, and what it trains predicts the same on them', async () => {
  await using browser = createBrowser();
  const openers = createOpeners(browser);
  const { device: gpu } = await openers.webgpu(true);

  for (const name of ['LinkedRNN11', 'LinkedRNN23', 'regression', 'RNN-GCN']) {
    const trainingSet = toyTrainingSet(ARCHITECTURES[name], { dropout: 0.25 });
    const onGpu = await lossAndGradients(gpu, trainingSet);
    for (const open of [openers.cpu, openers.wasm]) {
      const elsewhere = await lossAndGradients((await open(true)).device, trainingSet);
      expect(largestDifference(onGpu, elsewhere), name).toBeLessThan(1e-3);
    }
  }

  const trainingSet = toyTrainingSet(ARCHITECTURES.LinkedRNN23);
  await gpu.begin(trainingSet);
  const first = await gpu.epoch();
  for (let epoch = 0; epoch < 3; epoch++) await gpu.epoch();
  expect(await gpu.epoch()).toBeLessThan(first);
  const { weights, validationOutputs } = await gpu.checkpoint();
  await gpu.end();
  for (const device of [gpu, (await openers.cpu(true)).device]) {
    const { outputs } = await applyNetwork(
      { ...trainingSet, weights },
      toyNodes(),
      trainingSet.mean,
      onDevice(device),
    );
    expect(largestDifference(outputs.values, validationOutputs.values)).toBeLessThan(1e-3);
  }
});

test('the app trains on WebGPU when it is named, which passes the comparison first', async ({
  folder,
  launch,
}) => {
  const project = await makeProject(folder);
  const app = await launch(project);
  const request = { model: 'linked-rnn', backend: 'webgpu', hidden: 4, epochs: 2 };
  expect(await app.call('jobs.run', { name: 'train', params: request })).toMatchObject({
    backend: 'webgpu',
    predictions: 90,
  });
  const again = JSON.parse(await runSkein('predict', project, '--backend', 'cpu', '--json'));
  expect(again).toMatchObject({ backend: 'cpu', reuses: 1 });
});

test('doctor --gpu compares WebGPU with the processor, even in software', async () => {
  const printed = await runSkein('doctor', '--gpu');
  expect(printed).toMatch(/A test training agrees with the processor's .* gradients \d\.\de-[5-8]/);
  expect(printed).toContain('WebGPU passed the comparison');
});
