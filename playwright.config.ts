import { defineConfig } from '@playwright/test';

export default defineConfig({
  // One window spends much of its time waiting.
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'e2e', testDir: 'test/e2e' },
    { name: 'installed', testDir: 'test/installed', workers: 1 },
  ],
});
