// npm run build [-- PART…] builds the named parts into dist/, or all of them.
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../app/protocol/errors.ts';
import { ROOT, say } from '../commands.ts';
import { writeLicences } from './licences.ts';

const PARTS: Record<string, () => Promise<void> | void> = {
  code: async () => (await import('./code.ts')).bundleCode(),
  kernels: async () => (await import('./kernels.ts')).buildKernels(),
  sample: async () => (await import('./sample.ts')).buildSample(),
  icon: () => cpSync(path.join(ROOT, 'packaging/icon.png'), path.join(ROOT, 'dist/assets/icon.png')),
  preload: async () => (await import('./bundles.ts')).bundlePreload(),
  renderer: async () => (await import('./bundles.ts')).bundlePage('renderer'),
  'gpu-page': async () => (await import('./bundles.ts')).bundlePage('main/gpu-page'),
};

const args = process.argv.slice(2);
const named = args.filter((arg) => arg !== '--clean');
if (args.includes('--clean')) rmSync(path.join(ROOT, 'dist'), { recursive: true, force: true });

// Only a whole build has seen every package that is bundled.
const steps: typeof PARTS = named.length > 0 ? PARTS : { ...PARTS, licences: writeLicences };

for (const part of named.length > 0 ? named : Object.keys(steps)) {
  try {
    if (!(part in steps)) throw new Error(`the parts are ${Object.keys(steps).join(', ')}.`);
    await steps[part]();
  } catch (error) {
    say(`Could not build ${part}: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
