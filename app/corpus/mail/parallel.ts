import { setImmediate } from 'node:timers/promises';
import { numericBackend } from '../../numeric/backend.ts';
import { packedBytesOf } from '../attachments/pack.ts';
import { WorkerPool } from '../worker-pool.ts';
import type { Item, Parsed, RawMessage } from './items.ts';
import { PARSER_WORKER_URL, parseBatch } from './parser-worker.ts';
import { decodeEntries, type EncodedEntries } from './transfer.ts';

const BATCH_ITEMS = 256;
const BATCH_BYTES = 512 * 1024;
/** Reading waits while this much is being parsed. */
const QUEUED_BYTES = 64 * 1024 * 1024;
/** Starting a thread takes about as long as parsing this many batches. */
const BATCHES_BEFORE_THREADS = 2;
/** The most batches that wait for the other threads: enough to last while this one is busy with a transaction. */
const MAX_AHEAD = 64;

interface Batch {
  /** Undefined stands for the next of the messages. */
  items: (Parsed | undefined)[];
  messages: RawMessage[];
  bytes: number;
}

interface Submitted extends Omit<Batch, 'messages'> {
  place: 'here' | 'sent' | 'answered';
  parsed: () => Promise<Parsed[][]> | Parsed[][];
}

/** Replaces each raw message by its entries, on every core, in runs that keep the order of the items. */
export async function* parseInOrder(
  items: AsyncIterable<Item>,
  withOriginals: boolean,
): AsyncIterable<Parsed[]> {
  const others = numericBackend().threads - 1;
  await using pool = new WorkerPool(PARSER_WORKER_URL, others, MAX_AHEAD);
  const queue: Submitted[] = [];
  let count = 0;
  // It grows as the transactions do.
  const ahead = (): number => Math.min(MAX_AHEAD, 4 * others + count / 3);
  const isBehind = (): boolean =>
    queue.length > ahead() && 2 * queue.filter(({ place }) => place === 'sent').length > queue.length;
  const isDue = (): boolean =>
    queue.every(({ place }) => place === 'here') ||
    queue.length > (queue[0].place === 'sent' ? 2 : 1) * ahead() ||
    queue.reduce((sum, { bytes }) => sum + bytes, 0) > QUEUED_BYTES;

  for await (const batch of batchesOf(items)) {
    const { messages } = batch;
    if (!withOriginals) for (const message of messages) message.isTransient = true;
    const mayPool = others > 0 && messages.length > 0 && ++count > BATCHES_BEFORE_THREADS;
    // Where the other threads fall behind, this one parses rather than waits.
    queue.push(mayPool && !isBehind() ? submit(pool, batch) : await parseHere(batch));
    // Lets their answers in.
    if (mayPool) await setImmediate();
    while (queue.length > 0 && isDue()) yield await merge(queue.splice(0, 1)[0]);
  }
  while (queue.length > 0) yield await merge(queue.splice(0, 1)[0]);
}

async function* batchesOf(items: AsyncIterable<Item>): AsyncIterable<Batch> {
  let batch: Batch = { items: [], messages: [], bytes: 0 };
  for await (const item of items) {
    batch.items.push(item.type === 'raw' ? undefined : item);
    if (item.type === 'raw') batch.messages.push(item);
    batch.bytes += sizeOf(item);
    if (batch.items.length >= BATCH_ITEMS || batch.bytes >= BATCH_BYTES) {
      yield batch;
      batch = { items: [], messages: [], bytes: 0 };
    }
  }
  yield batch;
}

function sizeOf(item: Item): number {
  if (item.type === 'raw') return item.bytes.length;
  if (item.type === 'document') return item.document.text.length + packedBytesOf(item.document);
  // One entry of links or labels is a large batch already.
  return item.type === 'links' || item.type === 'labels' ? QUEUED_BYTES / 8 : 0;
}

async function parseHere({ items, messages, bytes }: Batch): Promise<Submitted> {
  const parsed = await parseBatch(messages);
  return { items, bytes, place: 'here', parsed: () => parsed };
}

/** The answer is decoded only when it is asked for, and stays compact until then. */
function submit(pool: WorkerPool, { items, messages, bytes }: Batch): Submitted {
  const { packed, buffer } = pack(messages);
  const answer = pool.run('parseBatchToBytes', packed, [buffer]);
  const parsed = async (): Promise<Parsed[][]> => decodeEntries((await answer) as EncodedEntries);
  const submitted: Submitted = { items, bytes, place: 'sent', parsed };
  const note = (): void => void (submitted.place = 'answered');
  answer.then(note, note);
  return submitted;
}

/** Posting a view copies all of the buffer behind it, so the messages move into one that can be handed over. */
function pack(messages: RawMessage[]): { packed: RawMessage[]; buffer: ArrayBuffer } {
  const buffer = new ArrayBuffer(messages.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let offset = 0;
  const packed = messages.map((message) => {
    const bytes = new Uint8Array(buffer, offset, message.bytes.length);
    bytes.set(message.bytes);
    offset += bytes.length;
    return { ...message, bytes };
  });
  return { packed, buffer };
}

async function merge({ items, parsed }: Submitted): Promise<Parsed[]> {
  const entries = await parsed();
  let next = 0;
  return items.flatMap((item) => item ?? entries[next++]);
}
