import { type Transferable, Worker } from 'node:worker_threads';
import { messageOf, SkeinError } from '../protocol/errors.ts';

/** By default each thread lets some 200 MB of short-lived objects pile up. */
const HEAP = { maxYoungGenerationSizeMb: 24 };

interface Member {
  worker: Worker;
  waiting: PromiseWithResolvers<unknown>[];
}

/**
 * Threads that each answer their requests in order. One starts only when all the others are busy.
 * The module at `url` finds that URL in `workerData`.
 */
export class WorkerPool implements AsyncDisposable {
  readonly #url: string;
  readonly #size: number;
  readonly #members: Member[] = [];

  constructor(url: string, size: number) {
    this.#url = url;
    this.#size = size;
  }

  /** The answer may be awaited much later: a crash is reported only then. */
  request(message: unknown, transferred: Transferable[] = []): Promise<unknown> {
    const { worker, waiting } = this.#leastBusy();
    const answer = Promise.withResolvers();
    answer.promise.catch(() => undefined);
    waiting.push(answer);
    worker.postMessage(message, transferred);
    return answer.promise;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#members.map(({ worker }) => worker.terminate()));
  }

  #leastBusy(): Member {
    const member = this.#members.toSorted((a, b) => a.waiting.length - b.waiting.length).at(0);
    return member && (member.waiting.length === 0 || this.#members.length === this.#size)
      ? member
      : this.#start();
  }

  #start(): Member {
    const member: Member = {
      worker: new Worker(new URL(this.#url), { workerData: this.#url, resourceLimits: HEAP }),
      waiting: [],
    };
    member.worker.on('message', (answer) => member.waiting.shift()?.resolve(answer));
    member.worker.on('error', (cause) => {
      const error = new SkeinError('crashed', `A working thread stopped: ${messageOf(cause)}`, { cause });
      for (const answer of member.waiting.splice(0)) answer.reject(error);
    });
    this.#members.push(member);
    return member;
  }
}
