import { type Answer, cancellation, CappedProcess, type Caps } from './capped-process.ts';
import type { Call } from './messages.ts';

/** Up to `size` capped processes. One starts only when a call finds none idle. */
export class ProcessPool implements AsyncDisposable {
  readonly #module: string;
  readonly #caps: Caps;
  readonly #busy = new Set<CappedProcess>();
  readonly #waiting: (() => void)[] = [];
  #idle: CappedProcess[] = [];
  #free: number;
  #isClosed = false;

  constructor(module: string, size: number, caps: Caps) {
    this.#module = module;
    this.#free = size;
    this.#caps = caps;
  }

  async call(call: Call): Promise<Answer<unknown>> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await this.#callNow(call);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#busy, ...this.#idle].map((child) => child.stop()));
  }

  async #callNow(call: Call): Promise<Answer<unknown>> {
    if (this.#isClosed) throw cancellation();
    this.#idle = this.#idle.filter(({ isUsable }) => isUsable);
    const child = this.#idle.pop() ?? new CappedProcess(this.#module, this.#caps);
    this.#busy.add(child);
    try {
      return await child.call(call);
    } finally {
      this.#busy.delete(child);
      this.#idle.push(child);
    }
  }
}
