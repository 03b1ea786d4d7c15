import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { DEB, TARBALL } from '../../scripts/package/linux.ts';
import { CACHE } from '../../scripts/setup/cache.ts';
import { ROOT, RunningApp } from '../e2e/app.ts';
import { writeTable } from '../e2e/projects.ts';

const NOBODY = 65534;
const SAMPLE = '/opt/Skein/resources/app/dist/assets/sample.mbox.gz';

let home: string;
const environment = () => ({ HOME: home, PATH: '/usr/sbin:/usr/bin', HIDDEN: `${ROOT}:${CACHE}` });
const run = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' });

/** With no display, and in a network namespace that has no network. */
function asStranger(...command: string[]) {
  const wrapper = path.join(import.meta.dirname, 'as-stranger');
  return execFileSync('unshare', ['--net', wrapper, ...command], { encoding: 'utf8', env: environment() });
}

const skein = (...args: string[]) => JSON.parse(asStranger('skein', ...args, '--json'));

test.describe.configure({ mode: 'serial', timeout: 600_000 });

test.beforeAll(() => {
  test.setTimeout(600_000);
  expect(process.getuid?.(), 'This check installs a package, so it must run as root.').toBe(0);
  expect(existsSync('/opt/Skein'), 'This check would remove the Skein that is installed.').toBe(false);
  home = mkdtempSync(path.join(tmpdir(), 'skein-installed-'));
  chownSync(home, NOBODY, NOBODY);
  run('apt-get', 'install', '-qq', '-y', '--no-install-recommends', DEB);
});

test.afterAll(() => {
  if (!home) return;
  run('dpkg', '--purge', 'skein');
  rmSync(home, { recursive: true });
});

test('the stranger is not root and sees nothing of the build', () => {
  expect(asStranger('id', '-u').trim()).toBe(String(NOBODY));
  for (const folder of [ROOT, CACHE])
    expect(asStranger('sh', '-c', 'ls -A "$0" 2>/dev/null; true', folder)).toBe('');
});

test('the desktop knows the app and its file type', () => {
  expect(readFileSync('/usr/share/applications/skein.desktop', 'utf8')).toContain(
    'MimeType=application/x-skein',
  );
  expect(readFileSync('/usr/share/mime/globs', 'utf8')).toContain('application/x-skein:*.skein');
});

test('the command line imports, clusters and prints a report', () => {
  expect(skein('import', 'mail.skein', SAMPLE).kept).toBeGreaterThan(1500);
  expect(skein('cluster', 'mail.skein', '--k', '8').clusters).toHaveLength(8);
  skein('export', 'mail.skein', '--what', 'report', '--out', 'report.pdf');
  const pdf = readFileSync(path.join(home, 'report.pdf'), 'latin1');
  expect(pdf.match(/\/Type \/Page\b/g)?.length).toBeGreaterThan(2);
});

test('the command line trains on native TensorFlow', () => {
  const { documents, links } = writeTable(home);
  skein('import', 'notes.skein', documents, '--links', links);
  expect(
    JSON.stringify(skein('train', 'notes.skein', '--model', 'linked-rnn', '--backend', 'cpu')),
  ).toContain('"cpu"');
  skein('export', 'notes.skein', '--what', 'predictions', '--out', 'predictions.json');
  expect(JSON.parse(readFileSync(path.join(home, 'predictions.json'), 'utf8'))).toHaveLength(90);
});

test("the window runs in the system's sandbox, and trains and prints in jobs", async () => {
  const authority = path.join(home, '.Xauthority');
  copyFileSync(process.env.XAUTHORITY!, authority);
  chownSync(authority, NOBODY, NOBODY);
  const electron = await _electron.launch({
    executablePath: path.join(import.meta.dirname, 'installed-app'),
    args: ['notes.skein'],
    chromiumSandbox: true,
    env: { ...environment(), DISPLAY: process.env.DISPLAY! },
  });
  const app = await RunningApp.attach(electron);
  await expect
    .poll(async () => (await app.call('shell.state', {})).project)
    .toBe(path.join(home, 'notes.skein'));

  const renderer = await electron.evaluate(
    ({ app }) => app.getAppMetrics().find(({ type }) => type === 'Tab')!.pid,
  );
  expect(readFileSync(`/proc/${renderer}/status`, 'utf8')).toMatch(/^Seccomp:\s+2$/m);

  await app.call('jobs.run', { name: 'cluster', params: { k: 3 } });
  await app.call('jobs.run', { name: 'train', params: { model: 'linked-rnn', backend: 'cpu' } });
  const out = path.join(home, 'notes.pdf');
  await app.willSaveAs(out);
  await app.call('shell.pickOutput', { name: 'notes', extensions: ['pdf'] });
  await app.call('jobs.run', { name: 'export', params: { what: 'report', out } });
  expect(readFileSync(out, 'latin1')).toMatch(/^%PDF-/);
  await app.close();
});

test('the tar.gz runs from wherever it is unpacked, and says how to mend its sandbox', () => {
  run('tar', '-xf', TARBALL, '-C', home);
  const command = path.join(home, path.basename(TARBALL, '.tar.gz'), 'skein');
  asStranger(command, 'train', 'notes.skein', '--model', 'rnn', '--backend', 'cpu');
  expect(
    JSON.parse(asStranger(command, 'cluster', 'notes.skein', '--k', '3', '--json')).clusters,
  ).toHaveLength(3);

  // As on Ubuntu 24.04, Chromium may not create namespaces here.
  const restricted = ['unshare', '--user', '--map-current-user', '--keep-caps', 'sh', '-c'];
  const print = `echo 0 > /proc/sys/user/max_user_namespaces; "$0" export notes.skein --what report --out n.pdf 2>&1; true`;
  expect(asStranger(...restricted, print, command)).toContain(
    `sudo chmod 4755 '${path.dirname(command)}/chrome-sandbox'`,
  );
});
