import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { RunningApp } from './app.ts';

interface Fixtures {
  /** Empty, and this test's own. */
  folder: string;
  /** Starts the app with these arguments. Launches within one test share their settings. */
  launch: (...args: string[]) => Promise<RunningApp>;
  /** The app on its first run. */
  app: RunningApp;
}

export const test = base.extend<Fixtures>({
  async folder({}, use) {
    const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'skein-e2e-')));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  async launch({ folder }, use, testInfo) {
    const apps: RunningApp[] = [];
    await use(async (...args) => {
      const app = await RunningApp.launch(folder, args);
      apps.push(app);
      return app;
    });
    if (testInfo.status !== testInfo.expectedStatus) {
      await apps
        .at(-1)
        ?.page.screenshot({ path: testInfo.outputPath('failure.png'), timeout: 5_000 })
        .catch(() => undefined);
    }
    for (const app of apps) await app.close();
    expect(apps.flatMap((app) => app.pageErrors)).toEqual([]);
  },
  app: async ({ launch }, use) => use(await launch()),
});

export { expect };
