import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { app, type Details, type UtilityProcess, utilityProcess } from 'electron';
import { SkeinError } from '../../app/protocol/errors.ts';
import { Line, type Offer } from '../../app/ipc/channel.ts';
import { type Ending, explainEnding } from './endings.ts';

/** Chromium tells why a process ended in an event of its own, just before or after `exit`. */
const WAIT_FOR_REASON_MS = 100;

interface Options {
  entry: 'project' | 'job';
  /** Unique among running processes. */
  serviceName: string;
  /** How a sentence about its crash begins. */
  subject: string;
  offers: object;
  env?: Record<string, string>;
}

/** A utility process and the line to it. When it dies, open calls fail with the reason. */
export class Supervised<Remote extends Offer<Remote>> {
  readonly line: Line<Remote>;
  /** Settles when the process is gone: with the reason, unless it was stopped from here. */
  readonly ended: Promise<SkeinError | undefined>;
  readonly #process: UtilityProcess;
  #stopped = false;

  constructor({ entry, serviceName, subject, offers, env }: Options) {
    const module = path.join(import.meta.dirname, '../utility', `${entry}.js`);
    this.#process = utilityProcess.fork(module, [], { serviceName, env: { ...process.env, ...env } });
    this.line = new Line((message) => this.#process.postMessage(message), offers);
    this.#process.on('message', (message) => this.line.receive(message));
    this.ended = this.#ending(serviceName).then((ending) => {
      if (this.#stopped) return undefined;
      const crash = new SkeinError(
        'crashed',
        `${subject} ${explainEnding(ending)}; all finished work is kept.`,
      );
      this.line.close(crash);
      return crash;
    });
  }

  /** Ends the process at once, whatever it is doing. */
  async stop(reason: SkeinError): Promise<void> {
    this.#stopped = true;
    this.line.close(reason);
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
