import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { parseRaw } from './entries.ts';
import type { Parsed, RawMessage } from './items.ts';

export const PARSER_WORKER_URL = import.meta.url;

/** For each message, its entries. */
export async function parseBatch(messages: RawMessage[]): Promise<Parsed[][]> {
  const parsed: Parsed[][] = [];
  for (const message of messages) parsed.push(await parseRaw(message));
  return parsed;
}

if (!isMainThread && workerData === PARSER_WORKER_URL) {
  let previous = Promise.resolve();
  parentPort?.on('message', (messages: RawMessage[]) => {
    // Answers leave in the order of the requests, as JSON: it is read twice as fast as a structured clone.
    previous = previous.then(async () => parentPort?.postMessage(JSON.stringify(await parseBatch(messages))));
  });
}
