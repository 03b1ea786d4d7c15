// The working thread of a capped process.
import { Socket } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../../protocol/errors.ts';
import type { Call, Report } from './messages.ts';

const MISSING = ['ERR_MODULE_NOT_FOUND', 'MODULE_NOT_FOUND', 'ENOENT'];

// Whatever a file asks of a library, no link is followed. HTTP, TLS and fetch all connect through this.
Socket.prototype.connect = () => {
  throw new Error('Skein does not use the network.');
};

const exported = (await import(workerData as string)) as Record<string, (input: unknown) => unknown>;

async function answer({ name, input }: Call): Promise<Report> {
  try {
    return { kind: 'done', value: await exported[name](input), memory: process.memoryUsage.rss() };
  } catch (error) {
    const isMissing = error instanceof Error && 'code' in error && MISSING.includes(String(error.code));
    return { kind: isMissing ? 'incomplete' : 'threw', message: messageOf(error) };
  }
}

parentPort?.on(
  'message',
  (call: Call) => void answer(call).then((report) => parentPort?.postMessage(report)),
);
parentPort?.postMessage({ kind: 'ready' } satisfies Report);
