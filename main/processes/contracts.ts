import type { JobName } from '../../app/protocol/jobs.ts';
import type { ProjectMethod } from '../../app/protocol/methods.ts';
import type { Area } from '../../app/protocol/overview.ts';
import type { Progress } from '../../app/protocol/progress.ts';
import type { BrowserClient, BrowserHost } from '../../app/ipc/remote-browser.ts';

/** What the process that owns the project offers. */
export interface ProjectOwner {
  open(path: string, options: { create: boolean }): void;
  call(method: ProjectMethod, params: unknown): Promise<unknown>;
  /** Reports what has changed now, without waiting for the next poll. */
  reportChanges(): void;
  close(): void;
}

export interface ProjectWatcher {
  changed(areas: Area[]): void;
}

/** What a job's process offers. With no path, the job runs on an empty project in memory. */
export interface JobRunner extends BrowserClient {
  run(path: string | undefined, name: JobName, params: unknown): Promise<unknown>;
  cancel(): void;
}

export interface JobWatcher extends BrowserHost {
  progress(progress: Progress): void;
  warning(message: string): void;
}
