import { defineConfig } from '@playwright/test';

export default defineConfig({
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  // The list marks a test that needed its second try as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  projects: [
    { name: 'e2e', testDir: 'test/e2e' },
    { name: 'installed', testDir: 'test/installed' },
  ],
});
