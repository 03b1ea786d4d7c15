import type { Extraction } from '../../protocol/attachments.ts';
import type { Entry } from '../../protocol/records.ts';
import { FileReaders } from '../attachments/file-readers.ts';
import { packBytes } from '../attachments/pack.ts';
import type { Item } from '../mail/items.ts';
import { entriesOf, idOfFile } from './record.ts';
import type { LooseFile } from './reader.ts';

/** What reading gave for the document with this id, where the project has it already. */
export type EarlierExtractions = (id: string) => Extraction | undefined;

/** Reading waits while this much stands behind a file that is being parsed. */
const QUEUED = { itemsPerCore: 16, bytes: 64 * 1024 * 1024 };

/** Replaces each loose file by its entries, on every core, and keeps the order of the items. */
export async function* extractInOrder(
  items: AsyncIterable<Item | LooseFile>,
  earlier?: EarlierExtractions,
): AsyncIterable<Item> {
  await using readers = new FileReaders();
  const queue: { bytes: number; isLoose: boolean; items: () => Promise<Item[]> | Item[] }[] = [];
  let bytes = 0;
  const begin = (file: LooseFile): (() => Promise<Entry[]>) => {
    const content = packBytes(file.bytes);
    const extraction =
      earlier?.(idOfFile(content)) ?? readers.extract({ name: file.name, bytes: file.bytes });
    return async () => entriesOf(file, content, await extraction);
  };
  for await (const item of items) {
    if (item.type !== 'loose' && queue.length === 0) {
      yield item;
      continue;
    }
    const size = item.type === 'loose' || item.type === 'raw' ? item.bytes.length : 0;
    queue.push({
      bytes: size,
      isLoose: item.type === 'loose',
      items: item.type === 'loose' ? begin(item) : () => [item],
    });
    bytes += size;
    if (queue.length < QUEUED.itemsPerCore * readers.size && bytes < QUEUED.bytes) continue;
    do {
      const [first] = queue.splice(0, 1);
      bytes -= first.bytes;
      yield* await first.items();
    } while (bytes >= QUEUED.bytes || queue.at(0)?.isLoose === false);
  }
  for (const waiting of queue) yield* await waiting.items();
}
