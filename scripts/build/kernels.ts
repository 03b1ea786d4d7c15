import { KERNEL_VARIANTS, type KernelVariant, MAX_PAGES } from '../../app/numeric/kernels.ts';
import { inPackage, run } from '../commands.ts';

const FEATURES: Record<KernelVariant, string> = {
  'simd-fma': 'simd,threads,relaxed-simd',
  simd: 'simd,threads',
};

/**
 * Compiles app/numeric/assembly into dist/assets, once for each variant.
 * The compiler is run and not imported, because its declarations would retype `Array.at` for the whole project.
 */
export function buildKernels(): void {
  for (const variant of KERNEL_VARIANTS) {
    run(process.execPath, [
      inPackage('assemblyscript', 'bin/asc.js'),
      ...['app/numeric/assembly/index.ts', '--outFile', `dist/assets/kernels-${variant}.wasm`],
      ...['--enable', FEATURES[variant], '--runtime', 'stub', '--optimizeLevel', '3', '--noAssert'],
      ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', String(MAX_PAGES)],
    ]);
  }
}
