import { CHANGES_CORPUS, type JobName, type JobStatus } from '../../app/protocol/jobs.ts';
import { call, listen } from './bridge.svelte.ts';
import { attempt, notices } from './notices.svelte.ts';

export function isUnderWay({ state }: JobStatus): boolean {
  return state === 'waiting' || state === 'running';
}

class JobList {
  list = $state.raw<JobStatus[]>([]);

  constructor() {
    listen('jobs', ({ jobs }) => {
      const warned = jobs.find(
        (job) => job.state === 'done' && job.warnings.length > 0 && this.#wasUnderWay(job),
      );
      // An import's warnings stand in the ledger.
      if (warned && !CHANGES_CORPUS.includes(warned.name)) notices.warn(warned.warnings.join(' '));
      this.list = jobs;
    });
    void call('jobs.list', {}).then((jobs) => (this.list = jobs));
  }

  #wasUnderWay({ id }: JobStatus): boolean {
    return this.list.some((job) => job.id === id && isUnderWay(job));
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
