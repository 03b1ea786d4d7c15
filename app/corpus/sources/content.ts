import { createHash, hash } from 'node:crypto';
import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { SkeinError } from '../../protocol/errors.ts';
import type { Source } from './source.ts';
import { stampOf } from './stamps.ts';

const HEAD_BYTES = 64 * 1024;
const CHUNK_BYTES = 1024 * 1024;

export type Chunks = AsyncIterable<Buffer>;

export interface Place {
  path: string;
  /** The names from the input that was asked for down to the file, through any archives. */
  trail: string[];
}

/** A file on disk, which can be read at any position. */
export interface Disk {
  path: string;
  size: number;
  /** For progress. */
  bytesRead: number;
}

/** A source with what the walk knows of it besides. */
export interface Content extends Source, Place {
  /** Set where `head` is known to be all of it. */
  isSmall: boolean;
  /** Set where a fault ended it before `head` was full. */
  isCutShort: boolean;
  disk?: Disk;
  /** Of a file on disk, from before it was read. */
  stamp?: string;
  /** For a member of a zip: another one, by its path from the top of the zip. */
  otherMember?: (name: string) => Chunks | undefined;
  /** As `open`, without the cost of a stream. */
  chunks(): Chunks;
  /** Reads whatever the first reading left. Throws a fault that no reader has met yet. */
  digest(): Promise<{ bytes: number; sha256: string }>;
  /** Ends the first reading; later ones start afresh. */
  release(): Promise<void>;
}

const scratch = Buffer.allocUnsafeSlow(HEAD_BYTES);

/** Synchronous, since a folder of messages is read several times faster without the thread pool. */
export function openFile(place: Place): Content | Promise<Content> {
  const descriptor = openSync(place.path, 'r');
  try {
    const stats = fstatSync(descriptor);
    const stamp = stampOf(stats);
    let length = 0;
    for (let read = -1; read !== 0 && length < HEAD_BYTES;) {
      read = readSync(descriptor, scratch, length, HEAD_BYTES - length, length);
      length += read;
      if (length === stats.size) break;
    }
    const stamped = (content: Content): Content => Object.assign(content, { stamp });
    if (length < HEAD_BYTES) return stamped(smallContent(place, Buffer.from(scratch.subarray(0, length))));
    const disk = { path: place.path, size: stats.size, bytesRead: 0 };
    return streamedContent(place, diskChunks(disk), () => diskChunks({ ...disk }), disk).then(stamped);
  } finally {
    closeSync(descriptor);
  }
}

async function* diskChunks(disk: Disk): Chunks {
  for await (const chunk of createReadStream(disk.path, { highWaterMark: CHUNK_BYTES }) as Chunks) {
    disk.bytesRead += chunk.length;
    yield chunk;
  }
}

export function smallContent({ path, trail }: Place, bytes: Buffer): Content {
  const open = (): Readable => Readable.from([bytes], { objectMode: false });
  return {
    path,
    trail,
    head: bytes,
    isSmall: true,
    isCutShort: false,
    open,
    chunks: open,
    digest: () => Promise.resolve({ bytes: bytes.length, sha256: hash('sha256', bytes) }),
    release: () => Promise.resolve(),
  };
}

/**
 * One pass over `first` serves the head, the first reading and the hash, so that a member of a
 * tar.gz is decompressed once. Only a second reading pays for `again`.
 */
export async function streamedContent(
  place: Place,
  first: Chunks,
  again: () => Chunks,
  disk?: Disk,
): Promise<Content> {
  const pass = new Pass(first);
  const start = await pass.peek(HEAD_BYTES);
  if (pass.isComplete && start.length < HEAD_BYTES) return smallContent(place, start);
  const chunks = (): Chunks => pass.claim() ?? again();
  return {
    path: place.path,
    trail: place.trail,
    head: start,
    isSmall: false,
    isCutShort: start.length < HEAD_BYTES,
    disk,
    chunks,
    open: () => Readable.from(chunks(), { objectMode: false }),
    digest: () => pass.digest(),
    release: () => pass.close(),
  };
}

/** A hashing reader that survives a consumer who stops early. */
class Pass {
  isComplete = false;
  readonly #chunks: AsyncIterator<Buffer>;
  readonly #hash = createHash('sha256');
  #bytes = 0;
  #peeked: Buffer[] | undefined = [];
  #fault: { error: unknown } | undefined;

  constructor(chunks: Chunks) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** A fault waits for the reading, which first gets the bytes that came before it. */
  async peek(length: number): Promise<Buffer> {
    const peeked: Buffer[] = [];
    while (this.#bytes < length) {
      const chunk = await this.#next();
      if (!chunk) break;
      peeked.push(chunk);
    }
    this.#peeked = peeked;
    return Buffer.concat(peeked, Math.min(this.#bytes, length));
  }

  /** The content from its start, for the first caller only. */
  claim(): Chunks | undefined {
    const peeked = this.#peeked;
    this.#peeked = undefined;
    return peeked && this.#rest(peeked);
  }

  async digest(): Promise<{ bytes: number; sha256: string }> {
    this.#peeked = undefined;
    while (await this.#next());
    this.#throwFault();
    return { bytes: this.#bytes, sha256: this.#hash.copy().digest('hex') };
  }

  async close(): Promise<void> {
    this.#peeked = undefined;
    await this.#chunks.return?.();
  }

  async *#rest(peeked: Buffer[]): Chunks {
    yield* peeked;
    for (let chunk = await this.#next(); chunk; chunk = await this.#next()) yield chunk;
    this.#throwFault();
  }

  async #next(): Promise<Buffer | undefined> {
    if (this.#fault) return undefined;
    try {
      const next = await this.#chunks.next();
      if (next.done) {
        this.isComplete = true;
        return undefined;
      }
      this.#hash.update(next.value);
      this.#bytes += next.value.length;
      return next.value;
    } catch (error) {
      this.#fault = { error };
      return undefined;
    }
  }

  #throwFault(): void {
    if (this.#fault) throw this.#fault.error;
  }
}

/** All of the content in memory, or the `refusal` where it is above the limit. */
export async function readWhole(content: Content, limit: number, refusal: string): Promise<Buffer> {
  if (content.isSmall) return content.head;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of content.chunks()) {
    length += chunk.length;
    if (Math.max(length, content.disk?.size ?? 0) > limit) throw new SkeinError('limit', refusal);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, length);
}
