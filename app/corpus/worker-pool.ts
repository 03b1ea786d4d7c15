import type { Transferable } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { messageOf, SkeinError } from '../protocol/errors.ts';

/** Any more start only when these are all busy. */
const FIRST_THREADS = 4;

/** Threads that run the exports of the module at `url`. None starts before the first request. */
export class WorkerPool implements AsyncDisposable {
  readonly #url: string;
  readonly #threads: number;
  readonly #tasksAtHand: number;
  #pool: Piscina | undefined;
  #settled: Promise<unknown> = Promise.resolve();

  /** A thread has its next tasks at hand while this one, which deals them out, is busy with SQLite. */
  constructor(url: string, threads: number, tasksAtHand = 2) {
    this.#url = url;
    this.#threads = threads;
    this.#tasksAtHand = tasksAtHand;
  }

  /** The answer may be awaited much later: a crash is reported only then. */
  run(name: string, input: unknown, transferList: Transferable[] = []): Promise<unknown> {
    this.#pool ??= new Piscina({
      filename: this.#url,
      minThreads: Math.min(this.#threads, FIRST_THREADS),
      maxThreads: this.#threads,
      idleTimeout: Infinity,
      recordTiming: false,
      concurrentTasksPerWorker: this.#tasksAtHand,
      // By default each thread lets some 200 MB of short-lived objects pile up.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    const answer = this.#pool
      .run(input, { name, transferList: transferList as never })
      .catch((cause: unknown) => {
        throw new SkeinError('crashed', `A working thread stopped: ${messageOf(cause)}`, { cause });
      });
    this.#settled = Promise.allSettled([this.#settled, answer]).then(() => undefined);
    return answer;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // An answer that reached a destroyed pool would crash the process, and print its text.
    await this.#settled;
    await this.#pool?.destroy();
  }
}
