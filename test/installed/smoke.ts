// node test/installed/smoke.ts [FOLDER [WRAPPER…]] checks the app that is installed on this system.
// It works in FOLDER, and starts each program through WRAPPER.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type Browser, chromium, expect } from '@playwright/test';
import { say } from '../../scripts/commands.ts';
import { AppPage } from '../e2e/app.ts';
import { writeTable } from '../e2e/projects.ts';
import { checkMainJob, scannedMail } from './main-job.ts';

const [APP, COMMAND] = {
  linux: ['/opt/Skein/skein-desktop', '/usr/bin/skein'],
  darwin: ['MacOS/Skein', 'Resources/bin/skein'].map((file) => `/Applications/Skein.app/Contents/${file}`),
  win32: ['Skein.exe', 'bin\\skein.cmd'].map((file) => `${process.env.ProgramFiles}\\Skein\\${file}`),
}[process.platform];
const PATIENCE = { timeout: 180_000 };

const [folder = mkdtempSync(path.join(tmpdir(), 'skein-smoke-')), ...wrapper] = process.argv.slice(2);
const inFolder = (name: string) => path.join(folder, name);
// A Node that heeded this would not start.
const options = { cwd: folder, env: { ...process.env, NODE_OPTIONS: '--require=./absent.cjs' } };

function skein(...args: string[]) {
  const [program, ...rest] = [...wrapper, COMMAND, ...args];
  // Windows runs a batch file only in a shell.
  const { status, stdout, stderr, error } =
    process.platform === 'win32'
      ? spawnSync([program, ...rest].map((word) => `"${word}"`).join(' '), { ...options, shell: true })
      : spawnSync(program, rest, options);
  assert.equal(status, 0, `skein ${args.join(' ')}: ${error ?? stderr}`);
  assert.doesNotMatch(String(stderr), /Warning:/);
  return String(stdout);
}

function checkReport() {
  skein('analyze', '--k', '8', '--out', 'sample.pdf');
  assert.ok(readFileSync(inFolder('sample.pdf'), 'latin1').match(/\/Type \/Page\b/g)!.length > 2);
}

async function checkSandbox(browser: Browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const renderer = processInfo.find(({ type }) => type === 'renderer')!;
  assert.match(readFileSync(`/proc/${renderer.id}/status`, 'utf8'), /^Seccomp:\s+2$/m);
}

async function checkJobs(browser: Browser) {
  const [context] = browser.contexts();
  await expect.poll(() => context.pages()[0]?.url(), PATIENCE).toMatch(/^skein:\/\/app\//);
  const app = new AppPage(context.pages()[0]);
  await app.page.getByRole('navigation', { name: 'Screens' }).waitFor(PATIENCE);
  await app.call('jobs.run', { name: 'cluster', params: { k: 3 } });
  await app.call('jobs.run', { name: 'train', params: { model: 'linked-rnn' } });
  await app.call('jobs.run', { name: 'ocr', params: {} });
  assert.equal((await app.call('documents.find', { filter: { query: 'heron' } })).length, 1);
  await app.page.screenshot({ path: 'test-results/installed.png' });
  assert.deepEqual(app.pageErrors, []);
}

/** The app has no inspector of Node's, through which Playwright drives Electron, so this drives its page alone. */
async function checkWindow() {
  const { documents, links } = writeTable(folder);
  writeFileSync(inFolder('scan.mbox'), await scannedMail());
  skein('import', 'window.skein', documents, 'scan.mbox', '--links', links);

  const switches = ['--inspect=0', '--remote-debugging-port=0', `--user-data-dir=${inFolder('settings')}`];
  const [program, ...args] = [...wrapper, APP, ...switches, 'window.skein'];
  const app = spawn(program, args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(app, 'exit');
  let log = '';
  app.stderr.on('data', (chunk) => (log += chunk));
  try {
    const address = /DevTools listening on (\S+)\s/;
    await expect.poll(() => log, PATIENCE).toMatch(address);
    const browser = await chromium.connectOverCDP(address.exec(log)![1], PATIENCE);
    await checkJobs(browser);
    if (process.platform === 'linux') await checkSandbox(browser);
    assert.doesNotMatch(log, /Debugger listening|absent\.cjs/);
  } finally {
    app.kill();
    await ended;
  }
}

say(skein('doctor'));
await checkMainJob(skein, folder);
say('The command line reads archives, attachments and scans, and clusters.');
checkReport();
say('It prints the report of the sample.');
await checkWindow();
say('The window clusters, trains and reads scans.');
