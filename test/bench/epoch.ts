import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { dblpWorkload } from '../../scripts/gpu-check/dblp.ts';
import {
  type BenchOptions,
  gigabytes,
  measure,
  type Measurement,
  measurePeer,
  median,
  printTable,
} from './harness.ts';

/** One number for each epoch after the first. */
export interface Timing {
  device: string;
  cpuSeconds: number[];
  seconds: number[];
  /** Tensors held after each epoch, where they can be counted. */
  tensors?: number[];
}

/** A GPU backend starts a process of its own; the others are timed inside Electron, under its allocator's limits. */
function measureEpochs(file: string, backend: string, env: object): Promise<Measurement> {
  const args = [join(import.meta.dirname, 'epoch-process.ts'), file, backend];
  if (backend === 'webgpu' || backend === 'cuda') return measure(process.execPath, args, env);
  return measure(createRequire(import.meta.url)('electron') as string, args, {
    ...env,
    ELECTRON_RUN_AS_NODE: '1',
  });
}

/** Settings: --backend=cpu|wasm|webgpu|cuda, --scale=1, --epochs=3, --threads=N. */
export async function run({ scratch, settings }: BenchOptions): Promise<void> {
  const { backend = 'cpu', scale = '1', epochs = '3', threads = String(availableParallelism()) } = settings;
  const file = join(scratch, 'shape.json');
  const shape = dblpWorkload(Number(scale), Number(epochs));
  writeFileSync(file, JSON.stringify(shape));

  const env = { TF_NUM_INTRAOP_THREADS: threads, OMP_NUM_THREADS: threads, MKL_NUM_THREADS: threads };
  const onGpu = backend === 'webgpu' || backend === 'cuda';
  const measurements = {
    Skein: await measureEpochs(file, backend, env),
    PyTorch: await measurePeer('pytorch', 'epoch.py', [file, onGpu ? 'gpu' : 'cpu'], env),
  };
  const rows = Object.entries(measurements).map(([name, { stdout, peakBytes }]) => {
    const { device, cpuSeconds, seconds, tensors } = JSON.parse(stdout) as Timing;
    const cpu = name === 'Skein' && onGpu ? 'in another process' : median(cpuSeconds).toFixed(2);
    const leaked = tensors ? tensors[tensors.length - 1] - tensors[0] : '';
    return [name, device, cpu, median(seconds).toFixed(2), gigabytes(peakBytes), leaked];
  });
  printTable(
    `One epoch of LinkedRNN: ${shape.lengths.length} sequences, ${shape.sources.length} links, ${threads} threads`,
    ['Program', 'Device', 'CPU seconds', 'Seconds', 'Peak memory', 'Tensors leaked'],
    rows,
  );
}
