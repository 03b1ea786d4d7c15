import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { app, type Details, type UtilityProcess, utilityProcess } from 'electron';
import { SkeinError } from '../../app/protocol/errors.ts';
import { RpcChannel, type Handlers } from '../../app/ipc/channel.ts';
import { type Ending, explainEnding } from './endings.ts';

/** Chromium tells why a process ended in an event of its own, just before or after `exit`. */
const WAIT_FOR_REASON_MS = 100;

const ENTRIES = {
  project: new URL('../utility/project.ts', import.meta.url),
  job: new URL('../utility/job.ts', import.meta.url),
};

interface Options {
  entry: keyof typeof ENTRIES;
  /** Unique among running processes. */
  serviceName: string;
  /** How a sentence about its crash begins. */
  subject: string;
  handlers: object;
  env?: Record<string, string>;
}

/** A utility process and the channel to it. When it dies, open calls fail with the reason. */
export class Supervised<Remote extends Handlers<Remote>> {
  readonly rpc: RpcChannel<Remote>;
  /** Settles when the process is gone: with the reason, unless it was stopped from here. */
  readonly ended: Promise<SkeinError | undefined>;
  readonly #process: UtilityProcess;
  #stopped = false;

  constructor({ entry, serviceName, subject, handlers, env }: Options) {
    const module = fileURLToPath(ENTRIES[entry]);
    this.#process = utilityProcess.fork(module, [], { serviceName, env: { ...process.env, ...env } });
    this.rpc = new RpcChannel((message) => this.#process.postMessage(message), handlers);
    this.#process.on('message', (message) => this.rpc.receive(message));
    this.ended = this.#ending(serviceName).then((ending) => {
      if (this.#stopped) return undefined;
      const crash = new SkeinError(
        'crashed',
        `${subject} ${explainEnding(ending)}; all finished work is kept.`,
      );
      this.rpc.close(crash);
      return crash;
    });
  }

  /** Ends the process at once, whatever it is doing. */
  async stop(reason: SkeinError): Promise<void> {
    this.#stopped = true;
    this.rpc.close(reason);
    if (!this.#process.kill()) this.#process.once('spawn', () => this.#process.kill());
    await this.ended;
  }

  async #ending(serviceName: string): Promise<Ending> {
    let ending: Ending | undefined;
    const note = (_: unknown, details: Details): void => {
      if (details.name === serviceName) ending ??= details;
    };
    app.on('child-process-gone', note);
    // V8 raises a fatal error when its heap is full.
    this.#process.on('error', () => (ending = { reason: 'oom', exitCode: 0 }));
    const exitCode = await new Promise<number>((resolve) => this.#process.once('exit', resolve));
    if (!this.#stopped) await setTimeout(WAIT_FOR_REASON_MS);
    app.off('child-process-gone', note);
    return ending ?? { reason: 'abnormal-exit', exitCode };
  }
}
