import { setImmediate } from 'node:timers/promises';
import { type Setting, SkeinError } from '../protocol/errors.ts';
import type { Progress, Task } from '../protocol/progress.ts';

/** Whoever launched a job, and watches it. */
export interface Observer {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string, settings?: Setting[]) => void;
}

const REPORT_EVERY_MS = 100;

export function createTask({ signal, onProgress, onWarning }: Observer = {}): Task {
  let stage = '';
  let reportedAt = 0;
  return {
    async step(progress) {
      if (progress.point || progress.stage !== stage || performance.now() - reportedAt > REPORT_EVERY_MS) {
        stage = progress.stage;
        reportedAt = performance.now();
        onProgress?.(progress);
        await setImmediate();
      }
      if (signal?.aborted) throw new SkeinError('cancelled', 'The job was cancelled.');
    },
    warn: (message, settings) => onWarning?.(message, settings),
  };
}
