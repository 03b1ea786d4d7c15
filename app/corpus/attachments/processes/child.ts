// The entry of a capped process. The work runs on another thread, so this one can end it even when that hangs.
import { Worker } from 'node:worker_threads';
import type { Call, Report } from './messages.ts';

const MEASURE_EVERY_MS = 20;

const [module, cap] = process.argv.slice(2);
const maxBytes = Number(cap);

/** An ordinary exit would wait for a thread that is stuck in native code. */
function end(): void {
  process.kill(process.pid, 'SIGKILL');
}

function reportLast(report: Report): void {
  process.send?.(report, end);
}

process.on('disconnect', end);
if (!process.connected) end();
// Ctrl+C is for the parent to answer.
process.on('SIGINT', () => undefined);

const thread = new Worker(new URL('./thread.ts', import.meta.url), {
  workerData: module,
  // Above the cap, since V8 may abort the process at this limit before the cause is reported.
  resourceLimits: { maxOldGenerationSizeMb: (2 * maxBytes) / 2 ** 20 },
});
process.on('message', (call: Call) => thread.postMessage(call));
thread.on('message', (report: Report) => process.send?.(report, () => undefined));
thread.on('error', (error: Error) => reportLast({ kind: 'threw', message: error.message }));
thread.on('exit', () => reportLast({ kind: 'threw', message: 'Its reader stopped.' }));

// The resident size counts WebAssembly and buffers as well as the heap.
setInterval(() => {
  if (process.memoryUsage.rss() > maxBytes) reportLast({ kind: 'outgrown' });
}, MEASURE_EVERY_MS);
