import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ROOT, say } from '../../scripts/commands.ts';
import { cachePath } from '../../scripts/setup/cache.ts';
import { installFromConda } from '../../scripts/setup/conda.ts';

export interface BenchOptions {
  /** Holds one folder for each data set. */
  data: string;
  /** Empty, and deleted afterwards. */
  scratch: string;
  /** What was given as `--name=value`. */
  settings: Record<string, string | undefined>;
}

export interface Measurement {
  seconds: number;
  /** In user and kernel mode, of all threads and of the descendants that were waited for. */
  cpuSeconds: number;
  /** Resident memory of the process and all its descendants together. */
  peakBytes: number;
  stdout: string;
}

const PEERS = { 'scikit-learn': ['scikit-learn'], pytorch: ['pytorch-cpu', 'numpy'], pypdf: ['pypdf'] };
const SAMPLE_EVERY_MS = 250;

/** The Python of an environment that holds this peer. It is installed on first use. */
export function python(peer: keyof typeof PEERS): string {
  const prefix = cachePath(`peer-${peer}`);
  if (!existsSync(join(prefix, 'bin', 'python'))) {
    say(`Installing ${peer} from conda-forge…`);
    installFromConda(prefix, 'python=3.12', ...PEERS[peer]);
  }
  return join(prefix, 'bin', 'python');
}

/** Runs a script of test/bench/peers. */
export function measurePeer(
  peer: keyof typeof PEERS,
  script: string,
  args: string[],
  env = {},
): Promise<Measurement> {
  // Where these are set, they hold OpenBLAS to an older and slower kernel.
  const ownKernel = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  return measure(python(peer), [join(import.meta.dirname, 'peers', script), ...args], {
    ...ownKernel,
    ...env,
  });
}

/** Runs the built command line. */
export function measureSkein(args: string[], env = {}): Promise<Measurement> {
  return measure(process.execPath, [join(ROOT, 'bin', 'skein.js'), ...args], env);
}

export async function measure(program: string, args: string[], env = {}): Promise<Measurement> {
  const started = performance.now();
  // Node cannot tell a child's CPU time, which a shell can.
  const child = spawn('sh', ['-c', '"$@" 3>&-; status=$?; times >&3; exit $status', 'sh', program, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const ended = once(child, 'close').then(() => (performance.now() - started) / 1000);
  const output = Promise.all(child.stdio.slice(1).map((stream) => text(stream as Readable)));
  let peakBytes = 0;
  while (child.exitCode === null && child.signalCode === null) {
    peakBytes = Math.max(peakBytes, await residentBytes(child.pid!));
    await Promise.race([ended, setTimeout(SAMPLE_EVERY_MS)]);
  }
  const [stdout, stderr, times] = await output;
  if (child.exitCode !== 0)
    throw new Error(
      `${args.join(' ')} ended with ${child.exitCode ?? child.signalCode} after ${(await ended).toFixed(1)} s, at a peak of ${gigabytes(peakBytes)}:\n${stderr}`,
    );
  const cpuSeconds = [...times.matchAll(/(\d+)m([\d.,]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds.replace(',', '.')),
    0,
  );
  return { seconds: await ended, cpuSeconds, peakBytes, stdout };
}

export async function residentBytes(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']);
  const processes = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of processes) if (parent === member) family.add(pid);
  return processes.reduce((sum, [pid, , kibibytes]) => sum + (family.has(pid) ? kibibytes * 1024 : 0), 0);
}

export function printTable(title: string, heading: string[], rows: (string | number)[][]): void {
  const lines = [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

/** A corpus of mail, without the key to its categories, which would be a document too. */
export function mailIn(folder: string): string[] {
  const names = readdirSync(folder);
  return names.includes('categories.txt')
    ? names.filter((name) => name !== 'categories.txt').map((name) => join(folder, name))
    : [folder];
}

export function gigabytes(bytes: number): string {
  return `${(bytes / 1e9).toFixed(2)} GB`;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((first, second) => first - second);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}
