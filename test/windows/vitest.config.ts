import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

const UNDER_WINE = [
  'test/cli/*.test.ts',
  'test/windows/rules.test.ts',
  'test/unit/corpus/attachments/processes.test.ts',
];
/** A Windows program cannot press a key in its own console. */
const FROM_LINUX = ['test/windows/console.test.ts'];

export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  test: {
    ...usual.test,
    include: process.platform === 'win32' ? UNDER_WINE : FROM_LINUX,
    setupFiles: 'test/windows/skipped.ts',
    reporters: 'verbose',
    // Wine starts a process several times more slowly.
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
