import { toFailure } from '../../app/protocol/errors.ts';
import { CHANGES_CORPUS, type JobName, type JobStatus } from '../../app/protocol/jobs.ts';
import type { Progress } from '../../app/protocol/progress.ts';
import { CANCELLED, type JobRequest, runInProcess } from './job.ts';

const KEPT_FINISHED_JOBS = 30;
const REPORT_EVERY_MS = 50;

interface Job {
  status: JobStatus;
  cancellation: AbortController;
  /** Settles, and never rejects, once the job is over. */
  over: Promise<void>;
}

const isOpen = ({ status }: Job): boolean => status.state === 'waiting' || status.state === 'running';

/** Jobs run side by side, but none while the corpus changes under it, and no two of a kind. */
function conflict(first: JobName, second: JobName): boolean {
  return first === second || CHANGES_CORPUS.includes(first) || CHANGES_CORPUS.includes(second);
}

/** The one list of jobs: waiting, running and lately finished. */
export class JobList {
  readonly #onChange: (jobs: JobStatus[]) => void;
  #jobs: Job[] = [];
  #lastId = 0;
  #pendingReport: NodeJS.Timeout | undefined;

  constructor(onChange: (jobs: JobStatus[]) => void) {
    this.#onChange = onChange;
  }

  get statuses(): JobStatus[] {
    return this.#jobs.map(({ status }) => status);
  }

  get busy(): boolean {
    return this.#jobs.some(isOpen);
  }

  async run(name: JobName, request: JobRequest): Promise<unknown> {
    const earlier = this.#jobs.filter((job) => isOpen(job) && conflict(job.status.name, name));
    const { status, cancellation, end } = this.#add(name);
    const { signal } = cancellation;
    try {
      const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
      await Promise.race([Promise.all(earlier.map(({ over }) => over)), cancelled]);
      signal.throwIfAborted();
      this.#update(status, { state: 'running' });
      const progress = (progress: Progress): void => {
        if (progress.point) status.curve.push(progress.point);
        this.#update(status, { progress });
      };
      const warning = (message: string): void =>
        this.#update(status, { warnings: [...status.warnings, message] });
      const result = await runInProcess(status, request, { progress, warning }, signal);
      status.state = 'done';
      return result;
    } catch (error) {
      const failure = toFailure(error);
      this.#update(
        status,
        failure.code === 'cancelled' ? { state: 'cancelled' } : { state: 'failed', failure },
      );
      throw error;
    } finally {
      this.#report();
      end();
    }
  }

  cancel(id: number): void {
    this.#jobs.find((job) => job.status.id === id && isOpen(job))?.cancellation.abort(CANCELLED);
  }

  /** Cancels every job, waits for their processes to end, and forgets them. */
  async clear(): Promise<void> {
    while (this.busy) {
      for (const { status } of this.#jobs) this.cancel(status.id);
      await Promise.all(this.#jobs.map(({ over }) => over));
    }
    this.#jobs = [];
    this.#report();
  }

  #add(name: JobName): Job & { end: () => void } {
    const id = ++this.#lastId;
    const status: JobStatus = {
      id,
      name,
      state: 'waiting',
      progress: null,
      curve: [],
      warnings: [],
      failure: null,
    };
    const { promise: over, resolve: end } = Promise.withResolvers<undefined>();
    const job = { status, cancellation: new AbortController(), over, end: () => end(undefined) };
    this.#jobs = [
      ...this.#jobs.filter((old) => isOpen(old) || id - old.status.id <= KEPT_FINISHED_JOBS),
      job,
    ];
    this.#report();
    return job;
  }

  #update(status: JobStatus, change: Partial<JobStatus>): void {
    Object.assign(status, change);
    this.#pendingReport ??= setTimeout(() => this.#report(), REPORT_EVERY_MS);
  }

  #report(): void {
    clearTimeout(this.#pendingReport);
    this.#pendingReport = undefined;
    this.#onChange(this.statuses);
  }
}
