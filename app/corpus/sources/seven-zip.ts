// 7z, xz and bzip2, through 7-Zip's own code as WebAssembly.

import { on } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { SkeinError } from '../../protocol/errors.ts';
import type { Member } from './archive.ts';
import type { Chunks, Content } from './content.ts';
import { readPacked } from './random-access.ts';

type Format = '7z' | 'xz' | 'bzip2';

export interface Run {
  /** A file descriptor, or the bytes. */
  input: number | Uint8Array;
  size: number;
  command: string[];
  /** How many writes the reader has yet to take. */
  pending: Int32Array;
}

export interface Outcome {
  hasFailed: boolean;
  messages: string;
}

interface Listed {
  name: string;
  size: number;
  checksum: number;
}

const WORKER = new URL('./seven-zip-worker.ts', import.meta.url);

function faultOf(format: Format, messages: string): SkeinError {
  const fault = /password|encrypted/i.test(messages)
    ? 'is protected with a password; unpack it first'
    : /unsupported method|allocate/i.test(messages)
      ? 'is compressed in a way that Skein cannot read; unpack it first'
      : 'is cut short or damaged';
  return new SkeinError('input', `The ${format} archive ${fault}.`);
}

/** What 7-Zip prints for a command. Gives everything that precedes a fault. */
async function* outputOf(archive: Content, format: Format, command: string[]): Chunks {
  const input = archive.disk
    ? openSync(archive.disk.path, 'r')
    : await readPacked(archive, `A ${format} archive`);
  const size = archive.disk?.size ?? (input as Buffer).length;
  const pending = new Int32Array(new SharedArrayBuffer(4));
  const workerData: Run = { input, size, command: [...command, `-t${format}`], pending };
  const worker = new Worker(WORKER, { workerData });
  try {
    for await (const [message] of on(worker, 'message') as AsyncIterable<[ArrayBuffer | Outcome]>) {
      if ('hasFailed' in message) {
        if (message.hasFailed) throw faultOf(format, message.messages);
        return;
      }
      Atomics.sub(pending, 0, 1);
      Atomics.notify(pending, 0);
      yield Buffer.from(message);
    }
  } finally {
    await worker.terminate();
    if (typeof input === 'number') closeSync(input);
  }
}

/** The one file that xz or bzip2 holds, or all the files of a 7z, end to end. */
export function decompress(archive: Content, format: Format): Chunks {
  return outputOf(archive, format, ['x', '-so']);
}

async function listFiles(archive: Content): Promise<Listed[]> {
  const listing = await text(outputOf(archive, '7z', ['l', '-slt', '-ba', '-sccUTF-8']));
  if (/^Encrypted = \+/m.test(listing)) throw faultOf('7z', 'encrypted');
  return listing.split('\n\n').flatMap((block) => {
    const value = (name: string): string => new RegExp(`^${name} = (.*)`, 'm').exec(block)?.[1] ?? '';
    if (!value('Path') || /^[A-Z]*D/.test(value('Attributes'))) return [];
    return [{ name: value('Path'), size: Number(value('Size')), checksum: parseInt(value('CRC'), 16) }];
  });
}

/** `charged` wraps the one pass over the whole archive, which also covers what readers skip. */
export async function* sevenZipMembers(
  archive: Content,
  charged: (chunks: Chunks) => Chunks,
): AsyncIterable<Member> {
  const files = await listFiles(archive);
  const output = new Splitter(charged(decompress(archive, '7z')));
  let end = 0;
  try {
    for (const file of files) {
      const start = end;
      end += file.size;
      yield { name: file.name, first: output.file(file, start), again: () => fileAt(archive, file, start) };
      await output.skipTo(end);
    }
  } finally {
    await output.close();
  }
}

async function* fileAt(archive: Content, file: Listed, start: number): Chunks {
  const output = new Splitter(decompress(archive, '7z'));
  try {
    yield* output.file(file, start);
  } finally {
    await output.close();
  }
}

/** Cuts the output into files. After a fault nothing tells where the next file starts, so the fault stays. */
class Splitter {
  readonly #chunks: AsyncIterator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);
  #position = 0;
  #fault: { error: unknown } | undefined;

  constructor(chunks: Chunks) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  async *file({ size, checksum }: Listed, start: number): Chunks {
    await this.skipTo(start);
    let found = 0;
    while (this.#position < start + size) {
      const chunk = await this.#next(start + size);
      found = crc32(chunk, found);
      // Before the last chunk, so that a damaged message is not read at all.
      if (this.#position === start + size && !Number.isNaN(checksum) && found !== checksum) {
        this.#fault = { error: faultOf('7z', '') };
        throw this.#fault.error;
      }
      yield chunk;
    }
  }

  async skipTo(position: number): Promise<void> {
    if (this.#fault) throw this.#fault.error;
    while (this.#position < position) await this.#next(position);
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }

  async #next(end: number): Promise<Buffer> {
    try {
      if (this.#rest.length === 0) {
        const next = await this.#chunks.next();
        if (next.done) throw faultOf('7z', '');
        this.#rest = next.value;
      }
    } catch (error) {
      this.#fault ??= { error };
      throw this.#fault.error;
    }
    const chunk = this.#rest.subarray(0, end - this.#position);
    this.#rest = this.#rest.subarray(chunk.length);
    this.#position += chunk.length;
    return chunk;
  }
}
