import { type ChildProcess, fork } from 'node:child_process';
import { SkeinError } from '../../../protocol/errors.ts';
import type { Call, Report } from './messages.ts';

export interface Caps {
  seconds: number;
  bytes: number;
}

/** A call's value, or why its file gave none. */
export type Answer<Value> = { value: Value } | { reason: string };

type Event = Report | { kind: 'late' } | { kind: 'ended'; how: string };

const ENTRY = new URL('./child.ts', import.meta.url);
/** These come from outside, as at a shutdown, and say nothing of the file. Windows has statuses for its signals. */
const INTERRUPTIONS = [
  'SIGINT',
  'SIGTERM',
  'SIGHUP',
  ...[0xc000013a, 0x40010004].map((code) => `status ${code}`),
];

/** A process that runs the exports of `module`, one call at a time, and dies with its parent. */
export class CappedProcess {
  readonly #child: ChildProcess;
  readonly #caps: Caps;
  readonly #started: Promise<Event>;
  readonly #ended: Promise<void>;
  #hear: (event: Event) => void = () => undefined;
  #isUsable = true;
  #isStopped = false;

  constructor(module: string, caps: Caps) {
    this.#caps = caps;
    this.#child = fork(ENTRY, [module, String(caps.bytes)], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      serialization: 'advanced',
      // What a library prints may quote the file.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.#started = this.#nextEvent();
    this.#child.on('message', (report: Report) => this.#hear(report));
    this.#ended = new Promise((resolve) => {
      const end = (how: string): void => {
        this.#isUsable = false;
        this.#hear({ kind: 'ended', how });
        resolve();
      };
      this.#child.on('error', (error) => end(error.message));
      this.#child.on('close', (code, signal) => end(signal ?? `status ${String(code)}`));
    });
  }

  get isUsable(): boolean {
    return this.#isUsable;
  }

  /** Throws only where the file is not to blame. */
  async call(call: Call): Promise<Answer<unknown>> {
    const start = await this.#started;
    if (start.kind !== 'ready' || !this.#isUsable) {
      const cause = start.kind === 'threw' ? start.message : start.kind === 'ended' ? start.how : start.kind;
      const error =
        this.#isStopped || INTERRUPTIONS.includes(cause)
          ? cancellation()
          : new SkeinError('crashed', `A process for reading files did not start (${cause}).`);
      await this.stop();
      throw error;
    }

    const next = this.#nextEvent();
    const timer = setTimeout(() => this.#hear({ kind: 'late' }), this.#caps.seconds * 1000);
    this.#child.send(call, () => undefined);
    const event = await next;
    clearTimeout(timer);
    if (this.#isStopped || (event.kind === 'ended' && INTERRUPTIONS.includes(event.how)))
      throw cancellation();

    // WebAssembly never gives memory back, and may be broken after an error: the next file must not pay for either.
    if (event.kind !== 'done' || event.memory > this.#caps.bytes / 2) await this.stop();
    if (event.kind === 'incomplete')
      throw new SkeinError('unavailable', `A part of Skein is missing; install it again. ${event.message}`);
    return event.kind === 'done' ? { value: event.value } : { reason: this.#explain(event) };
  }

  async stop(): Promise<void> {
    this.#isUsable = false;
    this.#isStopped = true;
    this.#child.kill('SIGKILL');
    await this.#ended;
  }

  #nextEvent(): Promise<Event> {
    return new Promise((resolve) => (this.#hear = resolve));
  }

  #explain(event: Event): string {
    if (event.kind === 'late') return `Reading it took more than ${this.#caps.seconds} seconds.`;
    if (event.kind === 'outgrown')
      return `Reading it took more than ${Math.round(this.#caps.bytes / 2 ** 20)} MB of memory.`;
    return event.kind === 'threw' ? event.message : 'It crashed the process that was reading it.';
  }
}

export function cancellation(): SkeinError {
  return new SkeinError('cancelled', 'The reading of files was stopped.');
}
