// Each transaction of an import changes pages all over the indexes, and the more of them the larger the project is.

import { CACHE_KIB, CHECKPOINT_PAGES } from '../file.ts';
import type { Project } from '../project.ts';

const MIB = 1024 * 1024;
/** For each such part of a project, the cache grows by its usual size and the log by twice that. */
const STEP_BYTES = 512 * MIB;
const MAX_STEPS = 8;

/** Fits an import's transactions, the cache and the log to the size of the project. */
export class BulkWriting implements Disposable {
  /** Roughly the bytes that the next transaction should take in. */
  batchBytes = 0;
  readonly #project: Project;
  #steps = 1;

  constructor(project: Project) {
    this.#project = project;
    this.fit();
  }

  /** Call between transactions. */
  fit(): void {
    const sql = 'SELECT page_count * page_size FROM pragma_page_count, pragma_page_size';
    const size = this.#project.value<number>(sql) ?? 0;
    // The upper bound keeps the wait of an edit short, and the loss from a kill small.
    this.batchBytes = Math.min(128 * MIB, Math.max(8_000_000, Math.sqrt(3 * MIB * size)));
    this.#resize(Math.min(MAX_STEPS, Math.max(1, Math.ceil(size / STEP_BYTES))));
  }

  [Symbol.dispose](): void {
    // The log shrinks when it next starts afresh.
    if (this.#steps > 1) this.#project.pragma(`journal_size_limit = ${128 * MIB}`);
    this.#resize(1);
  }

  #resize(steps: number): void {
    if (steps === this.#steps) return;
    this.#steps = steps;
    this.#project.pragma(`cache_size = -${steps * CACHE_KIB}`);
    this.#project.pragma(`wal_autocheckpoint = ${(2 * steps - 1) * CHECKPOINT_PAGES}`);
  }
}
