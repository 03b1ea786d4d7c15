import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { DEB, TARBALL } from '../../scripts/package/linux.ts';
import { CACHE } from '../../scripts/setup/cache.ts';
import { ROOT } from '../e2e/app.ts';
import { writeTable } from '../e2e/projects.ts';
import { checkMainJob } from './main-job.ts';

const NOBODY = 65534;
const AS_STRANGER = path.join(import.meta.dirname, 'as-stranger');

let home: string;
const environment = () => ({ HOME: home, PATH: '/usr/sbin:/usr/bin', HIDDEN: `${ROOT}:${CACHE}` });
const run = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' });

/** With no display, and in a network namespace that has no network. */
function asStranger(...command: string[]) {
  return execFileSync('unshare', ['--net', AS_STRANGER, ...command], {
    encoding: 'utf8',
    env: environment(),
  });
}

const skein = (...args: string[]) => JSON.parse(asStranger('skein', ...args, '--json'));

test.describe.configure({ mode: 'serial', timeout: 900_000 });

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

test('the smoke test passes', () => {
  const authority = path.join(home, '.Xauthority');
  copyFileSync(process.env.XAUTHORITY ?? path.join(homedir(), '.Xauthority'), authority);
  chownSync(authority, NOBODY, NOBODY);
  execFileSync(process.execPath, [path.join(import.meta.dirname, 'smoke.ts'), home, AS_STRANGER], {
    stdio: 'inherit',
    env: { ...environment(), DISPLAY: process.env.DISPLAY },
  });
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

test('the licences of Chromium, TensorFlow and the packages are there', () => {
  expect(readFileSync('/opt/Skein/LICENSES.chromium.html', 'utf8')).toContain('The Chromium Authors');
  const licences = readFileSync('/usr/share/doc/skein/copyright', 'utf8');
  for (const name of ['The Skein authors', 'libtensorflow', 'electron ', '7z-wasm '])
    expect(licences).toContain(name);
});

test('the tar.gz runs from wherever it is unpacked, and says how to mend its sandbox', async () => {
  run('tar', '-xf', TARBALL, '-C', home);
  const command = path.join(home, path.basename(TARBALL, '.tar.gz'), 'skein');
  asStranger(command, 'train', 'notes.skein', '--model', 'rnn', '--backend', 'cpu');
  rmSync(path.join(home, 'job.skein'));
  await checkMainJob((...args) => asStranger(command, ...args), home);

  // As on Ubuntu 24.04, Chromium may not create namespaces here.
  const restricted = ['unshare', '--user', '--map-current-user', '--keep-caps', 'sh', '-c'];
  const print = `echo 0 > /proc/sys/user/max_user_namespaces; "$0" export job.skein --what report --out n.pdf 2>&1; true`;
  expect(asStranger(...restricted, print, command)).toContain(
    `sudo chmod 4755 '${path.dirname(command)}/chrome-sandbox'`,
  );
});
