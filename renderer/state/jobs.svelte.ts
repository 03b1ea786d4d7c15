import type { JobName, JobStatus } from '../../app/protocol/jobs.ts';
import { call, listen } from './bridge.svelte.ts';
import { attempt } from './notices.svelte.ts';

export function isUnderWay({ state }: JobStatus): boolean {
  return state === 'waiting' || state === 'running';
}

class JobList {
  list = $state.raw<JobStatus[]>([]);

  constructor() {
    listen('jobs', ({ jobs }) => (this.list = jobs));
    void call('jobs.list', {}).then((jobs) => (this.list = jobs));
  }

  /** The first waiting or running job with one of these names. */
  active(...names: JobName[]): JobStatus | undefined {
    return this.list.find((job) => names.includes(job.name) && isUnderWay(job));
  }

  cancel({ id }: JobStatus): void {
    void attempt(call('jobs.cancel', { id }));
  }
}

export const jobs = new JobList();
