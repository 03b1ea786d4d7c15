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

interface Batch {
  items: Item[];
  messages: RawMessage[];
  bytes: number;
}

interface Submitted extends Batch {
  parsed: () => Promise<Parsed[][]>;
}

/** Replaces each raw message by its entries, on every core, in runs that keep the order of the items. */
export async function* parseInOrder(
  items: AsyncIterable<Item>,
  withOriginals: boolean,
): AsyncIterable<Parsed[]> {
  const { threads } = numericBackend();
  await using pool = new WorkerPool(PARSER_WORKER_URL, threads);
  const queue: Submitted[] = [];
  const isFull = (): boolean =>
    queue.length > 3 * threads || queue.reduce((sum, { bytes }) => sum + bytes, 0) > QUEUED_BYTES;
  let count = 0;
  for await (const batch of batchesOf(items)) {
    const { messages } = batch;
    if (!withOriginals) for (const message of messages) message.isTransient = true;
    const isPooled = threads > 1 && messages.length > 0 && ++count > BATCHES_BEFORE_THREADS;
    queue.push({ ...batch, parsed: isPooled ? submit(pool, messages) : () => parseBatch(messages) });
    while (isFull()) yield await merge(queue.splice(0, 1)[0]);
  }
  for (const batch of queue) yield await merge(batch);
}

async function* batchesOf(items: AsyncIterable<Item>): AsyncIterable<Batch> {
  let batch: Batch = { items: [], messages: [], bytes: 0 };
  for await (const item of items) {
    batch.items.push(item);
    if (item.type === 'raw') {
      batch.messages.push(item);
      batch.bytes += item.bytes.length;
    } else if (item.type === 'document') batch.bytes += packedBytesOf(item.document);
    // One entry of links or labels is a large batch already.
    const isBulky = item.type === 'links' || item.type === 'labels';
    if (isBulky || batch.items.length >= BATCH_ITEMS || batch.bytes >= BATCH_BYTES) {
      yield batch;
      batch = { items: [], messages: [], bytes: 0 };
    }
  }
  yield batch;
}

/** The answer is decoded only when it is asked for, and stays compact until then. */
function submit(pool: WorkerPool, messages: RawMessage[]): Submitted['parsed'] {
  const { packed, buffer } = pack(messages);
  const answer = pool.run('parseBatchToBytes', packed, [buffer]);
  return async () => decodeEntries((await answer) as EncodedEntries);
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
  return items.flatMap((item) => (item.type === 'raw' ? entries[next++] : item));
}
