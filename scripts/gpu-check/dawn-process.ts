/** Stands in for the app's hidden page: the same backend on the same WebGPU implementation, in Node. */
import { createRequire } from 'node:module';
import { serveParent } from '../../app/analysis/prediction/backends/process.ts';
import { inBundle } from './bundle-path.ts';

interface Dawn {
  create(flags: string[]): { requestAdapter(): Promise<object | null> };
  globals: Record<string, { prototype: Record<string, (...args: unknown[]) => unknown> }>;
}

/** What an epoch asked of WebGPU. */
export interface Calls {
  dispatches: number;
  submissions: number;
  readBacks: number;
}

const COUNTED = [
  ['dispatches', 'GPUComputePassEncoder', 'dispatchWorkgroups'],
  ['submissions', 'GPUQueue', 'submit'],
  ['readBacks', 'GPUBuffer', 'mapAsync'],
] as const;

const calls: Calls = { dispatches: 0, submissions: 0, readBacks: 0 };

function countCalls({ globals }: Dawn): void {
  for (const [counter, type, method] of COUNTED) {
    const original = globals[type].prototype[method];
    globals[type].prototype[method] = function (...args) {
      calls[counter]++;
      return original.apply(this, args);
    };
  }
}

serveParent(async () => {
  const dawn = createRequire(import.meta.url)(inBundle('dawn.node')) as Dawn;
  const gpu = dawn.create(process.env.SKEIN_DAWN_FLAGS?.split(' ') ?? []);
  if (!(await gpu.requestAdapter())) throw new Error('No adapter was found.');
  Object.assign(globalThis, dawn.globals);
  Object.defineProperty(navigator, 'gpu', { value: gpu });
  countCalls(dawn);

  const backend = await (await import('../../app/analysis/prediction/tensorflow/webgpu.ts')).openWebGpu();
  const epoch = backend.device.epoch.bind(backend.device);
  backend.device.epoch = async () => {
    for (const [counter] of COUNTED) calls[counter] = 0;
    const loss = await epoch();
    process.send?.({ calls });
    return loss;
  };
  return backend;
});
