import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { spawnApp } from '../../app/cli/electron.ts';
import type { RunningApp } from './app.ts';
import { expect, test } from './fixtures.ts';
import { makeProject, runSkein, writeTable } from './projects.ts';

const openProject = async (app: RunningApp) => (await app.call('shell.state', {})).project;

test('a project named at the start is opened, and remembered with the preferences', async ({
  launch,
  folder,
}) => {
  const project = await makeProject(folder);
  const first = await launch(project);
  // The project may still be opening.
  const [overview] = await Promise.all([
    first.call('project.overview'),
    first.call('jobs.run', { name: 'cluster', params: { k: 3, starts: 1 } }),
  ]);
  expect(overview.documents).toBe(90);
  expect((await first.call('runs.get'))!.clusters).toHaveLength(3);
  await first.call('shell.setPreferences', { theme: 'dark' });
  await first.close();

  const second = await launch();
  expect(await second.call('shell.state', {})).toMatchObject({
    project: null,
    recent: [{ path: project, name: 'notes' }],
    preferences: { theme: 'dark' },
  });
  expect(await second.page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
  expect(await second.call('shell.openProject', { path: project })).toBe(true);
  await second.chooseMenuItem('forget-recent');
  expect(readFileSync(path.join(folder, 'settings/settings.json'), 'utf8')).not.toContain('notes');
});

test('a second start hands its project to the window that is open', async ({ app, folder }) => {
  const project = await makeProject(folder);
  const second = spawnApp([`--user-data-dir=${path.join(folder, 'settings')}`, project], { stdio: 'ignore' });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect.poll(() => openProject(app)).toBe(project);
});

test('a new project gets its extension, is private, and never replaces a file', async ({ app, folder }) => {
  const project = path.join(folder, 'case.skein');
  await app.willSaveAs(path.join(folder, 'case'));
  expect(await app.call('shell.createProject', { name: 'case' })).toBe(true);
  expect(statSync(project).mode & 0o777).toBe(0o600);

  const other = path.join(folder, 'other.skein');
  writeFileSync(other, 'not a project');
  await app.willSaveAs(other);
  expect(await app.ask('shell.createProject', { name: 'other' })).toMatchObject({
    failure: { code: 'project' },
  });
  await app.willPick(other);
  expect(await app.ask('shell.openProject')).toEqual({
    failure: { code: 'project', message: `${other} is not a Skein project.` },
  });
  expect(readFileSync(other, 'utf8')).toBe('not a project');
  expect(await openProject(app)).toBe(project);

  await app.chooseMenuItem('close-project');
  await expect.poll(() => openProject(app)).toBeNull();
});

test('the window hears of what the command line writes to its project', async ({ launch, folder }) => {
  const project = await makeProject(folder);
  const app = await launch(project);
  await expect.poll(() => openProject(app)).toBe(project);
  const heard = await app.page.evaluateHandle(() => {
    const areas: string[] = [];
    skein.listen((event) => event.type === 'changed' && areas.push(...event.areas));
    return areas;
  });
  await runSkein('import', project, writeTable(folder, 120).documents);
  await expect.poll(() => heard.jsonValue()).toContain('corpus');
  expect(await app.call('project.overview', {})).toMatchObject({ documents: 120 });
});

test('Help shows the licences of what is bundled', async ({ app }) => {
  const opened = app.electron.waitForEvent('window');
  await app.chooseMenuItem('licences');
  const page = await opened;
  await page.waitForURL('skein://document/**');
  const text = await page.locator('pre').textContent();
  for (const name of ['svelte', '@fontsource-variable/inter', 'dictionary-en', '7z-wasm', 'zod'])
    expect(text?.includes(`\n${name} `), name).toBe(true);
});
