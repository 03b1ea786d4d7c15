import path from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, type InlineConfig } from 'vite';
import { ROOT } from '../commands.ts';
import { notingPackages } from './bundled-packages.ts';

const QUIET: InlineConfig = { configFile: false, logLevel: 'warn' };

/** Bundles FOLDER/index.html into dist/FOLDER. Names carry no hash, so a new build replaces the last in place. */
export async function bundlePage(folder: string): Promise<void> {
  const output = {
    entryFileNames: '[name].js',
    chunkFileNames: '[name].js',
    assetFileNames: '[name][extname]',
  };
  await build({
    ...QUIET,
    root: path.join(ROOT, folder),
    base: './',
    plugins: [svelte({ configFile: false }), notingPackages()],
    worker: { format: 'es', plugins: () => [notingPackages()], rolldownOptions: { output } },
    build: {
      outDir: path.join(ROOT, 'dist', folder),
      emptyOutDir: false,
      target: 'esnext',
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: { output },
    },
  });
}

/** A sandboxed preload can load no module but Electron's, so it must be one CommonJS file. */
export async function bundlePreload(): Promise<void> {
  await build({
    ...QUIET,
    root: ROOT,
    plugins: [notingPackages()],
    build: {
      outDir: 'dist/main',
      emptyOutDir: false,
      minify: false,
      lib: { entry: 'main/preload.ts', formats: ['cjs'], fileName: 'preload' },
      rolldownOptions: { external: ['electron'] },
    },
  });
}
