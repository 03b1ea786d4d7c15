import { KERNEL_VARIANTS, type KernelVariant, MAX_PAGES } from '../../app/numeric/kernels.ts';
import { inPackage, run } from '../commands.ts';
import { isFresh } from './freshness.ts';

const SOURCES = ['app/numeric/assembly/**', 'app/numeric/kernels.ts', 'scripts/build/kernels.ts'];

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
    const output = `dist/assets/kernels-${variant}.wasm`;
    if (isFresh(output, SOURCES)) continue;
    run(process.execPath, [
      inPackage('assemblyscript', 'bin/asc.js'),
      ...['app/numeric/assembly/index.ts', '--outFile', output],
      ...['--enable', FEATURES[variant], '--runtime', 'stub', '--optimizeLevel', '3', '--noAssert'],
      ...['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', String(MAX_PAGES)],
      // These warn of vectors that JavaScript never sees, and of 64-bit addresses.
      ...['--disableWarning', '112', '--disableWarning', '201'],
    ]);
  }
}
