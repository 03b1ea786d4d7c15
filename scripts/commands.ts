import { spawnSync, execFileSync, type SpawnSyncOptions } from 'node:child_process';
import path from 'node:path';

export const ROOT = path.dirname(import.meta.dirname);

export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Runs a program at the root of the checkout, in this terminal, and throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { error, status, signal } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (error) throw new Error(`${program} could not be run: ${error.message}`);
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ')} ended with ${status ?? String(signal)}.`);
}

export function outputOf(program: string, args: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
}

export function hasProgram(program: string): boolean {
  return spawnSync(program, ['--version'], { stdio: 'ignore' }).error === undefined;
}

export function inPackage(name: string, ...segments: string[]): string {
  return path.join(ROOT, 'node_modules', name, ...segments);
}
