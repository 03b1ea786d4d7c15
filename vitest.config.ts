import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,cli}/**/*.test.ts'],
    // By default one core stays idle, which on two cores doubles the time.
    maxWorkers: availableParallelism(),
    // Loading the code anew for each file takes longer than most tests.
    isolate: false,
    unstubEnvs: true,
    // Starting the command, hundreds of times, is a large part of its tests.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled') },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
