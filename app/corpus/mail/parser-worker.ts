import { parseRaw } from './entries.ts';
import type { Parsed, RawMessage } from './items.ts';

export const PARSER_WORKER_URL = import.meta.url;

/** For each message, its entries. */
export async function parseBatch(messages: RawMessage[]): Promise<Parsed[][]> {
  const parsed: Parsed[][] = [];
  for (const message of messages) parsed.push(await parseRaw(message));
  return parsed;
}

/** JSON is read twice as fast as a structured clone. */
export async function parseBatchToJson(messages: RawMessage[]): Promise<string> {
  return JSON.stringify(await parseBatch(messages));
}
