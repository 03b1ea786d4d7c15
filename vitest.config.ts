import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,cli}/**/*.test.ts'],
    // By default one core stays idle, which on two cores doubles the time.
    maxWorkers: availableParallelism(),
    // Loading the code anew for each file takes longer than most tests.
    isolate: false,
    unstubEnvs: true,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
