import { spawn } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { WindowEvent } from '../../app/protocol/shell.ts';
import { ROOT, type RunningApp } from './app.ts';
import { expect, test as base } from './fixtures.ts';
import { runSkein } from './projects.ts';

const test = base.extend<object, { sampleProject: string }>({
  sampleProject: [
    async ({}, use) => {
      const folder = mkdtempSync(path.join(tmpdir(), 'skein-e2e-'));
      const project = path.join(folder, 'sample.skein');
      await runSkein('import', project, path.join(ROOT, 'dist/assets/sample.mbox.gz'));
      await use(project);
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
  async app({ launch, folder, sampleProject }, use) {
    const project = path.join(folder, 'notes.skein');
    copyFileSync(sampleProject, project);
    const app = await launch();
    await app.willPick(project);
    await app.call('shell.openProject', {});
    await use(app);
  },
});

function processesOf(app: RunningApp) {
  return app.electron.evaluate(({ app }) =>
    app.getAppMetrics().map(({ pid, name, type }) => ({ pid, name: name ?? type })),
  );
}

async function pidOf(app: RunningApp, prefix: string) {
  const find = async () => (await processesOf(app)).find(({ name }) => name.startsWith(prefix))?.pid;
  await expect.poll(find, { intervals: [10] }).toBeDefined();
  return (await find())!;
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Clusters the sample with as many starts as are allowed, which outlasts any test. */
async function startLongJob(app: RunningApp) {
  const reply = app
    .ask('jobs.run', { name: 'cluster', params: { k: 50, starts: 100 } })
    .catch(() => undefined);
  const find = async () => (await app.call('jobs.list', {})).find(({ name }) => name === 'cluster');
  await expect.poll(async () => (await find())?.progress?.stage).toBeDefined();
  const { id } = (await find())!;
  return { id, reply, pid: await pidOf(app, `Skein job ${id}`) };
}

async function recordEvents(app: RunningApp) {
  const log = await app.page.evaluateHandle(() => {
    const events: WindowEvent[] = [];
    skein.listen((event) => events.push(event));
    return events;
  });
  return async (type: WindowEvent['type']) => (await log.jsonValue()).filter((event) => event.type === type);
}

test('a job can be cancelled, waiting or running, and queries are answered meanwhile', async ({ app }) => {
  const { id, reply, pid } = await startLongJob(app);
  expect(await app.call('project.overview', {})).toMatchObject({ run: null });

  const queued = app.ask('jobs.run', { name: 'cluster', params: { k: 3 } });
  await expect
    .poll(async () => (await app.call('jobs.list', {})).at(-1))
    .toMatchObject({ id: id + 1, state: 'waiting' });
  await app.call('jobs.cancel', { id: id + 1 });
  expect(await queued).toMatchObject({ failure: { code: 'cancelled' } });

  await app.call('jobs.cancel', { id });
  expect(await reply).toMatchObject({ failure: { code: 'cancelled' } });
  expect((await app.call('jobs.list', {})).slice(-2)).toMatchObject(
    Array(2).fill({ state: 'cancelled', failure: null }),
  );
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(await app.call('project.overview', {})).toMatchObject({ run: null });
});

test('a removal in another process is waited for, and finished once that process is gone', async ({
  app,
  folder,
}) => {
  const file = path.join(folder, 'notes.skein');
  const { page } = app;
  const { documents } = await app.call('project.overview', {});
  await page.getByRole('navigation').getByText('People').click();
  const remover = spawn(process.execPath, [
    '--input-type=module',
    '-e',
    `
    const { ProjectService } = await import(${JSON.stringify(new URL('../../app/project/service.ts', import.meta.url))});
    await new ProjectService(process.argv[1]).run('remove', { filter: { documents: [1, 2] } }, {
      onProgress: ({ stage }) => stage === 'Counting words' && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
    });`,
    file,
  ]);
  try {
    await expect(page.getByText('The project is being prepared')).toBeVisible();
    await expect(page.getByRole('progressbar', { name: /Waiting for an import or removal/ })).toBeVisible();
    const heard = await page.evaluateHandle(() => {
      const keys: string[] = [];
      addEventListener('keydown', ({ key }) => keys.push(key));
      return keys;
    });
    await page.keyboard.press('1');
    expect(await heard.jsonValue(), 'Keys must not reach the hidden screen.').toEqual([]);
    const people = app.call('people.find', { name: '' });
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByRole('button', { name: 'Finish preparing' }).click();
    remover.kill('SIGKILL');
    expect((await people).people.length).toBeGreaterThan(0);
  } finally {
    remover.kill('SIGKILL');
  }
  await expect(page.getByText('The project is being prepared')).toBeHidden();
  expect(await app.call('project.overview', {})).toMatchObject({ prepared: true, documents: documents - 2 });
});

test('a job that no longer answers is still cancelled', async ({ app }) => {
  const { id, reply, pid } = await startLongJob(app);
  process.kill(pid, 'SIGSTOP');
  await app.call('jobs.cancel', { id });
  expect(await reply).toMatchObject({ failure: { code: 'cancelled' } });
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test('a crashed job is reported with its reason, and the next one runs', async ({ app }) => {
  const { reply, pid } = await startLongJob(app);
  process.kill(pid, 'SIGABRT');
  expect(await reply).toEqual({
    failure: { code: 'crashed', message: expect.stringContaining('crashed (SIGABRT)') },
  });
  await app.call('jobs.run', { name: 'cluster', params: { k: 3, starts: 1 } });
  expect((await app.call('project.overview', {})).run).not.toBeNull();
});

test("the project's process is started again after a crash, but not for ever", async ({ app }) => {
  const events = await recordEvents(app);
  for (const crashes of [1, 2]) {
    process.kill(await pidOf(app, 'Skein project'), 'SIGKILL');
    await expect.poll(() => events('failure')).toHaveLength(crashes);
    expect(await app.call('project.overview', {})).toMatchObject({ name: 'notes' });
  }
  expect((await events('failure'))[0]).toMatchObject({
    failure: { code: 'crashed', message: expect.stringContaining('SIGKILL') },
  });

  process.kill(await pidOf(app, 'Skein project'), 'SIGKILL');
  await expect.poll(async () => (await app.call('shell.state', {})).project).toBeNull();
});

test('a crashed page is loaded again, says so, and still has its project', async ({ app }) => {
  const text = await app.electron.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise<void>((resolve) => webContents.once('did-finish-load', () => resolve()));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await reloaded;
    return webContents.executeJavaScript(`(async () => {
      await new Promise((resolve) => {
        const look = () => document.body.innerText.includes('loaded again') && resolve();
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
        look();
      });
      return document.body.innerText + (await skein.call('project.overview', {})).value.name;
    })()`);
  });
  expect(text).toMatch(/The window was killed from outside \(SIGKILL\).*notes/s);
});

test('closing or quitting during a job asks first, and leaves no process and one file', async ({
  app,
  folder,
}) => {
  await startLongJob(app);
  const pids = (await processesOf(app)).map(({ pid }) => pid);
  const closeWindow = () =>
    app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

  await app.willAgree(false);
  const quit = () => app.electron.evaluate(({ app }) => app.quit());
  const openAnother = () => app.ask('shell.openSample');
  for (const end of [closeWindow, quit, () => app.chooseMenuItem('close-project'), openAnother]) {
    await end();
    expect((await app.call('jobs.list', {})).at(-1)).toMatchObject({ state: 'running' });
  }

  await app.willAgree(true);
  await closeWindow();
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  expect(readdirSync(folder).filter((name) => name.startsWith('notes'))).toEqual(['notes.skein']);
});

test('a killed app leaves no process behind', async ({ app }) => {
  await startLongJob(app);
  const pids = (await processesOf(app)).map(({ pid }) => pid);
  process.kill(await pidOf(app, 'Browser'), 'SIGKILL');
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
});
