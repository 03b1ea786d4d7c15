import {
  compareTrials,
  compareWithProcessor,
  failedTrial,
  runTrial,
  type Trial,
} from '../../app/analysis/prediction/backends/agreement.ts';
import {
  type Backend,
  BackendMissing,
  causeOf,
  keepMissing,
} from '../../app/analysis/prediction/backends/backend.ts';
import { openCuda, startNativeProcess } from '../../app/analysis/prediction/backends/cuda.ts';
import { trainingSetOf } from '../../app/analysis/prediction/backends/random-training.ts';
import { connectBackend } from '../../app/analysis/prediction/backends/remote.ts';
import type { Device } from '../../app/analysis/prediction/network/device.ts';
import { openWasm } from '../../app/analysis/prediction/tensorflow/wasm.ts';
import { BACKEND_TITLES } from '../../app/protocol/prediction.ts';
import { say } from '../commands.ts';
import type { Calls } from './dawn-process.ts';
import { openDawn } from './dawn.ts';
import { DBLP_WIDTH, type Workload } from './dblp.ts';
import type { Report, Row } from './report.ts';

function openNativeCpu(): Promise<Backend> {
  return connectBackend(startNativeProcess({ CUDA_VISIBLE_DEVICES: '-1' }).channel).catch(
    (error: unknown) => {
      throw new BackendMissing(
        `Native TensorFlow did not load (${causeOf(error)}).`,
        'Name a folder with libtensorflow.so.2 in SKEIN_GPU_LIBRARIES.',
      );
    },
  );
}

/** Runs the workload on each of Skein's backends, and holds it against WebAssembly, which is always there. */
export async function measureBackends(
  workload: Workload,
  inSoftware: boolean,
): Promise<Pick<Report, 'gpus' | 'processors'>> {
  const trainingSet = trainingSetOf(workload, DBLP_WIDTH);
  // Masks follow the chunks, which differ by backend. At a rate of 0 they are still applied, at the same cost.
  trainingSet.optimisation.dropout = 0;
  const train = (device: Device): Promise<Trial> => runTrial(device, trainingSet, workload.epochs + 1);

  say(`${BACKEND_TITLES.wasm}…`);
  const wasm = { ...(await openWasm()), close: () => undefined };
  const expected = await train(wasm.device);

  async function measure(name: string, open: () => Promise<Backend>): Promise<Row> {
    say(`${name}…`);
    const backend = await open().catch(keepMissing);
    if (backend instanceof BackendMissing) return { name, problem: `${backend.message} ${backend.remedy}` };
    try {
      const found = { name, device: backend.description };
      const small = await compareWithProcessor(backend.device, () => Promise.resolve(wasm));
      if (!small.agrees) return { ...found, agreements: { small } };
      return await train(backend.device).then(
        (trial) => ({
          ...found,
          agreements: { small, timed: compareTrials(trial, expected) },
          seconds: trial.seconds.slice(1),
        }),
        (error: unknown) => ({ ...found, agreements: { small, timed: failedTrial(error) } }),
      );
    } finally {
      backend.close();
    }
  }

  let calls: Calls | undefined;
  const cuda = await measure(BACKEND_TITLES.cuda, openCuda);
  const webgpu = await measure(BACKEND_TITLES.webgpu, () => openDawn(inSoftware, (last) => (calls = last)));
  return {
    gpus: [cuda, { ...webgpu, calls: webgpu.seconds && calls }],
    processors: [
      await measure(BACKEND_TITLES.cpu, openNativeCpu),
      { name: BACKEND_TITLES.wasm, device: wasm.description, seconds: expected.seconds.slice(1) },
    ],
  };
}
