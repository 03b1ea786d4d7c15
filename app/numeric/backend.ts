import { availableParallelism } from 'node:os';
import { fastestVariant, type KernelVariant } from './kernels.ts';

export interface Backend {
  variant: KernelVariant;
  threads: number;
}

/** The kernels are bound by memory traffic, so more threads than this add little. */
const DEFAULT_MAX_THREADS = 12;
const MAX_THREADS = 64;

/** The code path that factorisations take on this machine. `SKEIN_THREADS` overrides the thread count. */
export function numericBackend(): Backend {
  const asked = Math.floor(Number(process.env.SKEIN_THREADS));
  const threads =
    asked >= 1 ? Math.min(asked, MAX_THREADS) : Math.min(availableParallelism(), DEFAULT_MAX_THREADS);
  return { variant: fastestVariant(), threads };
}

export function describeBackend({ variant, threads }: Backend = numericBackend()): string {
  const kernels = variant === 'simd-fma' ? 'WebAssembly SIMD with FMA' : 'WebAssembly SIMD';
  return `${kernels}, ${threads} ${threads === 1 ? 'thread' : 'threads'}`;
}
