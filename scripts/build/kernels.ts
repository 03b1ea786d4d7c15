import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';
import { KERNEL_VARIANTS, type KernelVariant, MAX_PAGES } from '../../app/numeric/kernels.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));

const FEATURES: Record<KernelVariant, string> = {
  'simd-fma': 'simd,threads,relaxed-simd',
  simd: 'simd,threads',
};

/** Compiles app/numeric/assembly into dist/assets, once for each variant. */
export async function buildKernels(): Promise<void> {
  mkdirSync(`${root}/dist/assets`, { recursive: true });
  for (const variant of KERNEL_VARIANTS) {
    const { error, stderr } = await asc.main([
      'app/numeric/assembly/index.ts',
      ...['--baseDir', root, '--outFile', `dist/assets/kernels-${variant}.wasm`],
      ...['--enable', FEATURES[variant], '--runtime', 'stub', '--optimizeLevel', '3', '--noAssert'],
      ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', String(MAX_PAGES)],
    ]);
    if (error)
      throw new Error(`The ${variant} kernels did not compile.\n${stderr.toString()}`, { cause: error });
  }
}

if (import.meta.main) await buildKernels();
