// The first step of every npm script that sets itself up. It runs before any package is there, on the
// system's Node, so it is plain JavaScript; the steps after it get the Node 24 that it installs.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const INSTALLED = 'node_modules/.package-lock.json';

const readPackages = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

function matchesLockFile() {
  const installed = readPackages(INSTALLED);
  const locked = readPackages('package-lock.json');
  const required = Object.keys(locked).filter((folder) => folder !== '' && !locked[folder].optional);
  return [...required, ...Object.keys(installed)].every(
    (folder) => installed[folder]?.version === locked[folder]?.version,
  );
}

function run(command) {
  const { status } = spawnSync(command, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

if (!existsSync(INSTALLED) || !matchesLockFile()) {
  console.error('Installing packages…');
  // Older versions of npm ignore `allowScripts`, and Electron's script fails the whole install when offline.
  run(
    `npm ${existsSync(INSTALLED) ? 'install' : 'ci'} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`,
  );
}
if (!existsSync('node_modules/.bin/node')) run('npm rebuild node --ignore-scripts=false --loglevel=error');
