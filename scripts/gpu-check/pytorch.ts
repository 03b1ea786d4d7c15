import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inBundle } from './bundle-path.ts';
import type { Workload } from './dblp.ts';
import type { Row } from './report.ts';

type Output = { stdout: string } | { problem: string };

function python(...args: string[]): Output {
  const { error, status, signal, stdout, stderr } = spawnSync('python3', args, { encoding: 'utf8' });
  if (error) return { problem: `python3 could not be run (${error.message}).` };
  if (status === 0) return { stdout };
  return {
    problem: `python3 ended with ${String(status ?? signal)} (${stderr.trim().split('\n').at(-1) ?? ''}).`,
  };
}

/** The same shape in PyTorch, with its own weights, so it is timed and not compared. */
export function timePyTorch(workload: Workload, device: 'cpu' | 'gpu'): Row {
  const name = `PyTorch, ${device.toUpperCase()}`;
  const hasCuda = "import sys, torch; torch.cuda.is_available() or sys.exit('PyTorch finds no GPU')";
  const ready = device === 'gpu' ? python('-c', hasCuda) : undefined;
  if (ready && 'problem' in ready) return { name, problem: ready.problem };

  const folder = mkdtempSync(path.join(tmpdir(), 'skein-gpu-check-'));
  try {
    const file = path.join(folder, 'workload.json');
    writeFileSync(file, JSON.stringify(workload));
    const output = python(inBundle('epoch.py'), file, device);
    if ('problem' in output) return { name, problem: output.problem };
    const timing = JSON.parse(output.stdout) as Required<Pick<Row, 'device' | 'seconds'>>;
    return { name, device: timing.device, seconds: timing.seconds };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
