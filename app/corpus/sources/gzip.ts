import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type { Chunks } from './content.ts';

/** Deflate expands at most about 1,000 times, so this bounds what one write can produce. */
const WRITE_BYTES = 32 * 1024;

/** Gives everything that precedes a fault. A piped stream would drop what it had buffered. */
export async function* gunzip(compressed: Chunks): Chunks {
  const stream = createGunzip({ chunkSize: 128 * 1024 });
  const ready: Buffer[] = [];
  let wake = (): void => undefined;
  stream.on('data', (chunk: Buffer) => ready.push(chunk));
  const ended = finished(stream).catch(() => wake());
  try {
    for await (const chunk of compressed) {
      for (let start = 0; start < chunk.length && !stream.errored; start += WRITE_BYTES) {
        await new Promise<void>((resolve) => {
          wake = resolve;
          stream.write(chunk.subarray(start, start + WRITE_BYTES), () => resolve());
        });
        yield* ready.splice(0);
      }
      if (stream.errored) break;
    }
    stream.end();
    await ended;
    yield* ready;
    if (stream.errored) throw stream.errored;
  } finally {
    stream.destroy();
  }
}
