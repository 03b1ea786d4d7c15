import { sep } from 'node:path';
import { addSource, resetSource } from '../../store/importing/ledger.ts';
import { findSource, lastSource } from '../../store/importing/sources.ts';
import type { Project } from '../../store/project.ts';
import type { Rereading } from './rereading/rereading.ts';

/** Begins the reading of each file when an import first meets it. It holds nothing for a file that is new. */
export class BegunSources {
  readonly #project: Project;
  readonly #inputs: Set<string>;
  readonly #rereading?: Rereading;
  readonly #lastEarlier: number;
  readonly #earlier = new Set<number>();
  #latest?: { path: string; id: number };

  /** `inputs` are the absolute paths that the analyst named. */
  constructor(project: Project, inputs: string[], rereading?: Rereading) {
    this.#project = project;
    this.#inputs = new Set(inputs);
    this.#rereading = rereading;
    this.#lastEarlier = lastSource(project);
  }

  idOf(path: string): number {
    if (this.#latest?.path !== path) this.#latest = { path, id: this.#begin(path) };
    return this.#latest.id;
  }

  #begin(path: string): number {
    const known = findSource(this.#project, path);
    if (!known) return addSource(this.#project, path, this.#inputOf(path));
    if (known.id > this.#lastEarlier || this.#earlier.has(known.id)) return known.id;
    this.#earlier.add(known.id);
    // A first reading that was stopped simply carries on.
    const wasRead = this.#rereading !== undefined && (known.sha256 ?? known.skipped) !== null;
    resetSource(this.#project, known.id, wasRead);
    if (wasRead) this.#rereading.begin(known, this.#inputOf(path));
    return known.id;
  }

  #inputOf(path: string): string {
    for (let end = path.length; end > 0; end--) {
      const boundary = end === path.length || path[end] === sep || path[end] === '!' || path[end - 1] === sep;
      if (boundary && this.#inputs.has(path.slice(0, end))) return path.slice(0, end);
    }
    return path;
  }
}
