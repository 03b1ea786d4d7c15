import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { CACHE } from '../../scripts/setup/cache.ts';
import { ROOT } from '../e2e/app.ts';
import { checkMainJob } from './main-job.ts';

/** A user's, without the checkout's programs. */
const PATH = process.env
  .PATH!.split(path.delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(path.delimiter);

let home: string;

function npm(cwd: string, ...args: string[]) {
  const options = { cwd, encoding: 'utf8', env: { ...process.env, PATH } } as const;
  return execFileSync('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], options);
}

async function checkInstallationFrom(source: string) {
  writeFileSync(path.join(home, 'package.json'), '{}');
  npm(home, 'install', source);
  const command = ['--net', path.join(import.meta.dirname, 'as-stranger'), 'node_modules/.bin/skein'];
  const env = { HOME: home, PATH, HIDDEN: `${ROOT}:${CACHE}` };
  await checkMainJob(
    (...args) => execFileSync('unshare', [...command, ...args], { encoding: 'utf8', env }),
    home,
  );
  expect(readFileSync(path.join(home, 'node_modules/skein/dist/licences.txt'), 'utf8')).toContain('svelte ');
}

test.describe.configure({ timeout: 1_800_000 });

test.beforeEach(() => {
  home = mkdtempSync(path.join(tmpdir(), 'skein-npm-'));
  chmodSync(home, 0o777);
});

test.afterEach(() => rmSync(home, { recursive: true }));

test('the package from npm pack runs the main job', async () => {
  const file = npm(ROOT, 'pack', '--pack-destination', home).trim().split('\n').at(-1)!;
  await checkInstallationFrom(`./${file}`);
});

test('so does the last commit, from a git URL', async () => {
  await checkInstallationFrom(`git+${pathToFileURL(ROOT).href}`);
});
