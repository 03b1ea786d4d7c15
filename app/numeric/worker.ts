import { workerData } from 'node:worker_threads';
import { ChunkQueue } from './chunk-queue.ts';
import { instantiateKernels } from './kernels.ts';

export interface WorkerData {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  queue: SharedArrayBuffer;
}

const { module, memory, queue } = workerData as WorkerData;
new ChunkQueue(instantiateKernels(module, memory), queue).serve();
