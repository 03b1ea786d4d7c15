import { parseRaw } from './entries.ts';
import type { Parsed, RawMessage } from './items.ts';
import { type EncodedEntries, encodeEntries } from './transfer.ts';

export const PARSER_WORKER_URL = new URL('./parser-worker.ts', import.meta.url).href;

/** For each message, its entries. */
export async function parseBatch(messages: RawMessage[]): Promise<Parsed[][]> {
  const parsed: Parsed[][] = [];
  for (const message of messages) parsed.push(await parseRaw(message));
  return parsed;
}

let latest: Promise<unknown> = Promise.resolve();

/** A thread is handed many batches at once. They take turns, so that the first is answered first. */
export function parseBatchToBytes(messages: RawMessage[]): Promise<EncodedEntries> {
  const answer = latest.then(async () => encodeEntries(await parseBatch(messages)));
  latest = answer.catch(() => undefined);
  return answer;
}
