import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline/promises';
import { hasProgram, run, say } from '../commands.ts';

const IS_ROOT = process.getuid?.() === 0;

export function aptGet(...args: string[]): void {
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-y', ...args];
  run(IS_ROOT ? 'env' : 'sudo', command, { stdio: ['inherit', 'ignore', 'inherit'] });
}

/** Since Debian 13 and Ubuntu 24.04 some libraries carry the suffix t64. */
function isInstalled(name: string): boolean {
  const query = ['--show', '--showformat=${db:Status-Status}\n', name, `${name}t64`];
  return /^installed$/m.test(spawnSync('dpkg-query', query, { encoding: 'utf8' }).stdout);
}

function nameInArchive(name: string): string {
  return spawnSync('apt-cache', ['show', `${name}t64`], { stdio: 'ignore' }).status === 0
    ? `${name}t64`
    : name;
}

async function mayInstall(names: string[]): Promise<boolean> {
  if (IS_ROOT || process.env.CI) return true;
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Install ${names.join(', ')} with sudo apt-get? [y/N] `);
  terminal.close();
  return /^y/i.test(answer);
}

/** Installs what is missing, asking first unless root or in CI. Does nothing on a system without apt. */
export async function requireSystemPackages(names: string[]): Promise<void> {
  if (process.platform !== 'linux' || !hasProgram('apt-get')) return;
  const missing = names.filter((name) => !isInstalled(name));
  if (missing.length === 0) return;
  if (!(await mayInstall(missing))) {
    throw new Error(`These system packages are needed: sudo apt-get install ${missing.join(' ')}`);
  }
  say(`Installing ${missing.join(', ')}…`);
  aptGet('update');
  aptGet('install', '--no-install-recommends', ...missing.map(nameInArchive));
}
