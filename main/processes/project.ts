import { setTimeout } from 'node:timers/promises';
import { SkeinError } from '../../app/protocol/errors.ts';
import type { ProjectMethod } from '../../app/protocol/methods.ts';
import { AREAS } from '../../app/protocol/overview.ts';
import type { ProjectOwner, ProjectWatcher } from './contracts.ts';
import { Supervised } from './supervised.ts';

/** A query that crashes the process is asked again after each restart, so restarts must end somewhere. */
const MOST_CRASHES = 3;
const CRASHES_COUNT_FOR_MS = 60_000;
const WAIT_FOR_CLOSE_MS = 2_000;
const CLOSED = new SkeinError('cancelled', 'The project was closed.');

interface Events extends ProjectWatcher {
  failed(reason: unknown): void;
  /** The process could not be brought back. */
  lost(): void;
}

let started = 0;

/** The process that owns an open project, started again when it crashes. */
export class ProjectProcess {
  readonly path: string;
  readonly #events: Events;
  #owner: Promise<Supervised<ProjectOwner>>;
  #crashTimes: number[] = [];
  #closed = false;

  static async open(path: string, create: boolean, events: Events): Promise<ProjectProcess> {
    const project = new ProjectProcess(path, create, events);
    await project.#owner;
    return project;
  }

  private constructor(path: string, create: boolean, events: Events) {
    this.path = path;
    this.#events = events;
    this.#owner = this.#start(create);
  }

  async call(method: ProjectMethod, params: unknown): Promise<unknown> {
    return (await this.#owner).rpc.call('call', method, params);
  }

  /** Best effort: a process that is down reports everything as changed when it is back. */
  async reportChanges(): Promise<void> {
    await this.#owner.then(({ rpc }) => rpc.call('reportChanges')).catch(() => undefined);
  }

  /** Gives SQLite a moment to fold its journal into the file, so that the project is one file again. */
  async close(): Promise<void> {
    this.#closed = true;
    const owner = await this.#owner.catch(() => undefined);
    await Promise.race([owner?.rpc.call('close').catch(() => undefined), setTimeout(WAIT_FOR_CLOSE_MS)]);
    await owner?.stop(CLOSED);
  }

  async #start(create: boolean): Promise<Supervised<ProjectOwner>> {
    const owner = new Supervised<ProjectOwner>({
      entry: 'project',
      serviceName: `Skein project ${++started}`,
      subject: 'The process that holds the project',
      handlers: this.#events,
    });
    try {
      await owner.rpc.call('open', this.path, { create });
    } catch (error) {
      await owner.stop(CLOSED);
      throw error;
    }
    void owner.ended.then(async (crash) => {
      if (crash && !this.#closed) await this.#recover(crash);
    });
    return owner;
  }

  async #recover(crash: SkeinError): Promise<void> {
    this.#events.failed(crash);
    const now = Date.now();
    this.#crashTimes = [...this.#crashTimes.filter((time) => now - time < CRASHES_COUNT_FOR_MS), now];
    try {
      if (this.#crashTimes.length >= MOST_CRASHES) {
        throw new SkeinError('crashed', `${this.path} was closed because its process keeps crashing.`);
      }
      await (this.#owner = this.#start(false));
      this.#events.changed([...AREAS]);
    } catch (error) {
      this.#events.failed(error);
      this.#events.lost();
    }
  }
}
