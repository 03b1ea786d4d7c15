import { numericBackend } from '../../numeric/backend.ts';
import type { Extraction, NamedFile } from '../../protocol/attachments.ts';
import { MAX_READING_BYTES, MAX_READING_SECONDS } from '../../protocol/limits.ts';
import type { Answer } from './processes/capped-process.ts';
import { ProcessPool } from './processes/pool.ts';
import type * as calls from './reading-calls.ts';

type Calls = typeof calls;

const CALLS_URL = new URL('./reading-calls.ts', import.meta.url).href;

/**
 * Reads files in child processes, one for each core, under caps of time and memory. None starts before the first file.
 * Calls beyond `size` wait their turn, and hold their bytes meanwhile. Disposal ends every process at once.
 */
export class FileReaders implements AsyncDisposable {
  readonly size: number;
  readonly #pool: ProcessPool;

  constructor(size = numericBackend().threads) {
    this.size = size;
    this.#pool = new ProcessPool(CALLS_URL, size, { seconds: MAX_READING_SECONDS, bytes: MAX_READING_BYTES });
  }

  /** A file that hangs, crashes or outgrows its process has the outcome `failed`. May be awaited much later, or never. */
  extract(file: NamedFile): Promise<Extraction> {
    const extraction = this.call('extract', file).then((answer): Extraction =>
      'value' in answer ? answer.value : { type: '', outcome: 'failed', reason: answer.reason, text: '' },
    );
    extraction.catch(() => undefined);
    return extraction;
  }

  call<Name extends keyof Calls>(
    name: Name,
    input: Parameters<Calls[Name]>[0],
  ): Promise<Answer<Awaited<ReturnType<Calls[Name]>>>> {
    return this.#pool.call({ name, input }) as Promise<Answer<Awaited<ReturnType<Calls[Name]>>>>;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#pool[Symbol.asyncDispose]();
  }
}
