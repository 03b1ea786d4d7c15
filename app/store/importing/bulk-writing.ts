// Each transaction of an import changes pages all over the indexes, and the more of them the larger the project is.

import { CACHE_KIB, CHECKPOINT_PAGES } from '../file.ts';
import type { Project } from '../project.ts';
import { Checkpoints } from './checkpoints.ts';

const MIB = 1024 * 1024;
/** For each such part of a project, the cache and the log grow by their first size. */
const STEP_BYTES = 512 * MIB;
const MAX_STEPS = 8;
/** In pages of the log: how many call for a checkpoint, for starting it afresh, and for SQLite to step in. */
const LOG = { checkpoint: CHECKPOINT_PAGES / 2, restart: 2 * CHECKPOINT_PAGES, most: 4 * CHECKPOINT_PAGES };

/** Runs an import's transactions, and fits them, the cache and the log to the size of the project. */
export class BulkWriting implements AsyncDisposable {
  /** Roughly the bytes that the next transaction should take in. */
  batchBytes = 0;
  readonly #project: Project;
  readonly #checkpoints: Checkpoints;
  #steps = 1;
  #isLogFull = false;

  constructor(project: Project) {
    this.#project = project;
    this.#checkpoints = new Checkpoints(project.path);
    this.#fit();
  }

  /** `transact` commits one transaction. A power cut may undo the last few, as if the import had stopped sooner. */
  async write(transact: () => void): Promise<void> {
    // Within a larger transaction nothing is committed.
    if (this.#project.isInTransaction) transact();
    else await this.#commit(transact);
    this.#fit();
  }

  async #commit(transact: () => void): Promise<void> {
    // The log starts afresh only if all of it has been copied by the time a transaction begins.
    if (this.#isLogFull) await this.#checkpoints.pending;
    this.#project.pragma('synchronous = NORMAL');
    try {
      transact();
    } finally {
      this.#project.pragma('synchronous = FULL');
    }
    const [{ log, checkpointed }] = this.#project.pragma<{ log: number; checkpointed: number }>(
      'wal_checkpoint(NOOP)',
    );
    this.#isLogFull = log > this.#steps * LOG.restart;
    const isDue = log - checkpointed > this.#steps * LOG.checkpoint && !this.#checkpoints.pending;
    if (isDue || this.#isLogFull) this.#checkpoints.request();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#checkpoints[Symbol.asyncDispose]();
    this.#project.pragma(`cache_size = -${CACHE_KIB}`);
    this.#project.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    // The log shrinks when it next starts afresh.
    if (this.#steps > 1) this.#project.pragma(`journal_size_limit = ${256 * MIB}`);
  }

  #fit(): void {
    const sql = 'SELECT page_count * page_size FROM pragma_page_count, pragma_page_size';
    const size = this.#project.value<number>(sql) ?? 0;
    // The upper bound keeps the wait of an edit short, and the loss from a kill small.
    this.batchBytes = Math.min(128 * MIB, Math.max(8_000_000, Math.sqrt(3 * MIB * size)));
    this.#steps = Math.min(MAX_STEPS, Math.ceil(size / STEP_BYTES));
    this.#project.pragma(`cache_size = -${this.#steps * CACHE_KIB}`);
    this.#project.pragma(`wal_autocheckpoint = ${this.#steps * LOG.most}`);
  }
}
