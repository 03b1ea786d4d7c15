import { WorkerPool } from '../../corpus/worker-pool.ts';
import { numericBackend } from '../../numeric/backend.ts';
import type { Project } from '../../store/project.ts';
import { PASSES, type Passes, PASSES_URL } from './passes.ts';

const BATCH = { characters: 4_000_000, documents: 4000 };
/** For fewer documents, starting threads takes longer than the work. */
const THREADED_FROM = 4000;

/** Runs passes over the text in batches. Batches and their order are the same on any number of threads. */
export class PassRunner implements AsyncDisposable {
  readonly #threads = numericBackend().threads;
  readonly #pool = new WorkerPool(PASSES_URL, this.#threads);
  readonly #project: Project;

  /** The documents are read from `project`. */
  constructor(project: Project) {
    this.#project = project;
  }

  /** Yields each batch's answer in turn, and keeps only a few batches under way. `count` is of those with text. */
  async *run<Pass extends keyof Passes>(
    pass: Pass,
    documents: Iterable<Parameters<Passes[Pass]>[0][number]>,
    count: number,
  ): AsyncGenerator<ReturnType<Passes[Pass]>> {
    const underWay: Promise<unknown>[] = [];
    const isPooled = this.#threads > 1 && count >= THREADED_FROM;
    const batches = batchesOf(documents);
    // In one transaction, or each document would cost the locking of the file.
    for (let batch; (batch = this.#project.read(() => batches.next().value));) {
      underWay.push(
        isPooled ? this.#pool.run('runPass', { pass, batch }) : Promise.resolve(PASSES[pass](batch as never)),
      );
      if (!isPooled || underWay.length >= 2 * this.#threads)
        yield (await underWay.shift()) as ReturnType<Passes[Pass]>;
    }
    for (const answer of underWay) yield (await answer) as ReturnType<Passes[Pass]>;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool[Symbol.asyncDispose]();
  }
}

function* batchesOf<Document extends { text: string }>(
  documents: Iterable<Document>,
): Generator<Document[], undefined> {
  let batch: Document[] = [];
  let characters = 0;
  for (const document of documents) {
    characters += document.text.length;
    if (batch.push(document) < BATCH.documents && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
