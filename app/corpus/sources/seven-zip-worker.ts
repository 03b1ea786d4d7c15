// 7-Zip runs to its end in one call, so it gets a thread, in which it can wait for the reader.

import { readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import SevenZip from '7z-wasm';
import type { Outcome, Run } from './seven-zip.ts';

/** How many writes 7-Zip may be ahead of the reader. */
const MAX_PENDING = 16;

/** What Emscripten's file system has, and its typings lack. */
interface Stream {
  stream_ops: object;
}
type Transfer = (
  stream: unknown,
  heap: Int8Array,
  offset: number,
  length: number,
  position: number,
) => number;

const { input, size, command, pending } = workerData as Run;
const messages: string[] = [];
const create = SevenZip as unknown as typeof SevenZip.default;
const options = {
  noInitialRun: true,
  printErr: (line: string) => messages.push(line),
  // It reads its input only to ask for a password.
  stdin(): never {
    messages.push('password');
    throw new Error('There is no password.');
  },
};
const sevenZip = await create(options);

const read: Transfer = (_, heap, offset, length, position) => {
  if (typeof input === 'number') return readSync(input, heap, offset, length, position);
  const part = input.subarray(position, position + length);
  heap.set(part, offset);
  return part.length;
};
const write: Transfer = (_, heap, offset, length) => {
  while (Atomics.load(pending, 0) >= MAX_PENDING) Atomics.wait(pending, 0, MAX_PENDING);
  Atomics.add(pending, 0, 1);
  const { buffer } = heap.slice(offset, offset + length);
  parentPort?.postMessage(buffer, [buffer]);
  return length;
};

// It sees no file but this one, and writes nowhere but to the reader.
sevenZip.FS.writeFile('/input', '');
const file = sevenZip.FS.lookupPath('/input').node as unknown as Stream;
Object.assign(file, { usedBytes: size, stream_ops: { ...file.stream_ops, read } });
(sevenZip.FS as unknown as { streams: Stream[] }).streams[1].stream_ops = { write };

let hasFailed: boolean;
try {
  hasFailed = (sevenZip.callMain as (words: string[]) => unknown)([...command, '-bsp0', '/input']) !== 0;
} catch {
  hasFailed = true;
}
parentPort?.postMessage({ hasFailed, messages: messages.join('\n') } satisfies Outcome);
