import path from 'node:path';
import { SkeinError } from '../../app/protocol/errors.ts';
import type { JobStatus } from '../../app/protocol/jobs.ts';
import { hostBrowser } from '../pages/browser.ts';
import type { JobRunner, JobWatcher } from './contracts.ts';
import { Supervised } from './supervised.ts';

/** A job gets this long to stop by itself and tidy up. */
const WAIT_FOR_CANCEL_MS = 3_000;
export const CANCELLED = new SkeinError('cancelled', 'The job was cancelled.');

const LIBRARY_PATH = process.platform === 'win32' ? 'PATH' : 'LD_LIBRARY_PATH';

export interface JobRequest {
  project: string | undefined;
  params: unknown;
  gpuLibraries: string | null;
}

/** The system's loader reads its search path only when a process starts. */
function environmentFor(gpuLibraries: string | null): Record<string, string> {
  if (gpuLibraries === null) return {};
  const searched = [gpuLibraries, process.env[LIBRARY_PATH]].filter(Boolean).join(path.delimiter);
  return { SKEIN_GPU_LIBRARIES: gpuLibraries, [LIBRARY_PATH]: searched };
}

/** Runs one job in a process of its own, which is gone by the time that this settles. */
export async function runInProcess(
  { id, name }: JobStatus,
  { project, params, gpuLibraries }: JobRequest,
  watcher: Pick<JobWatcher, 'progress' | 'warning'>,
  signal: AbortSignal,
): Promise<unknown> {
  const browser = hostBrowser(() => runner.rpc);
  const runner: Supervised<JobRunner> = new Supervised({
    entry: 'job',
    serviceName: `Skein job ${id}`,
    subject: 'The job',
    handlers: { ...browser.host, ...watcher } satisfies JobWatcher,
    env: environmentFor(gpuLibraries),
  });
  let deadline: NodeJS.Timeout | undefined;
  signal.addEventListener('abort', () => {
    runner.rpc.notify('cancel');
    deadline = setTimeout(() => void runner.stop(CANCELLED), WAIT_FOR_CANCEL_MS);
  });
  try {
    return await runner.rpc.call('run', project, name, params);
  } finally {
    clearTimeout(deadline);
    browser.close();
    await runner.stop(CANCELLED);
  }
}
