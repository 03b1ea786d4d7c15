import { Worker } from 'node:worker_threads';

/** Takes checkpoints on a thread of their own, since they mostly wait for the disk. It starts with the first. */
export class Checkpoints implements AsyncDisposable {
  /** The checkpoints that have been asked for. Undefined once they are done. */
  pending?: Promise<void>;
  readonly #path: string;
  #worker?: Worker;
  #hasStopped = false;
  #answer = (): void => undefined;

  constructor(path: string) {
    this.#path = path;
  }

  request(): void {
    const done = Promise.resolve(this.pending).then(async () => {
      await this.#take();
      if (this.pending === done) this.pending = undefined;
    });
    this.pending = done;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.pending;
    await this.#worker?.terminate();
  }

  #take(): Promise<void> {
    return new Promise((resolve) => {
      this.#answer = resolve;
      if (this.#hasStopped) resolve();
      else (this.#worker ??= this.#start()).postMessage(null);
    });
  }

  #start(): Worker {
    // As with SQLite's own checkpoints, a fault such as a full disk loses nothing, and the writer meets it in turn.
    const stop = (): void => {
      this.#hasStopped = true;
      this.#answer();
    };
    return new Worker(new URL('./checkpoint-worker.ts', import.meta.url), { workerData: this.#path })
      .on('message', () => this.#answer())
      .on('error', stop)
      .on('exit', stop);
  }
}
