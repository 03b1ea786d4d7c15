import type { DocumentRecord, Entry } from '../../protocol/records.ts';
import { packedBytesOf } from '../attachments/pack.ts';
import type { Parsed } from './items.ts';
import { fullMask, isMasked, reveals } from './pipermail.ts';

type DocumentEntry = Extract<Entry, { type: 'document' }>;

/** How many characters of messages may wait for a later message to reveal an address. */
const WAITING_LIMIT = 48_000_000;

/**
 * Completes Exchange addresses and pipermail's masked ones from the other messages of an import. `further` gives
 * those that it has passed over since the last call.
 */
export async function* resolveAddresses(
  runs: AsyncIterable<Parsed[]>,
  further?: () => AsyncIterable<Parsed[]>,
): AsyncIterable<Entry> {
  const book = new AddressBook();
  const waiting = new Set<DocumentEntry>();
  let waitingSize = 0;
  /** What these give depends on other files, and may come after their own entry. */
  const dependent = new Set<string>();
  /** The present file gives aliases. It is always read, so that none need be looked for among those passed over. */
  let givesAliases = false;
  async function* release(limit: number): AsyncIterable<Entry> {
    if (further && waiting.values().some(({ document }) => hasMaskedSender(document)))
      for await (const run of further()) book.learn(run);
    for (const entry of waiting) {
      if (waitingSize <= limit) return;
      waiting.delete(entry);
      waitingSize -= sizeOf(entry.document);
      book.complete(entry.document);
      yield entry;
    }
  }
  for await (const run of runs) {
    for (const item of run) {
      if (item.type === 'alias') {
        book.addAlias(item.exchange, item.address);
        givesAliases = true;
      } else if (item.type === 'source' && (dependent.delete(item.source) || givesAliases)) {
        givesAliases = false;
        yield { ...item, stamp: undefined };
      } else if (item.type !== 'document' || item.document.kind !== 'mail' || book.add(item.document)) {
        yield item;
      } else {
        waiting.add(item);
        dependent.add(item.origin.source);
        waitingSize += sizeOf(item.document);
        // Releasing half at a time keeps the walk over the set's deleted slots linear in all.
        if (waitingSize > WAITING_LIMIT) yield* release(WAITING_LIMIT / 2);
      }
    }
  }
  yield* release(0);
}

function hasMaskedSender({ parties }: DocumentRecord): boolean {
  return parties.some(({ role, address }) => role === 'from' && isMasked(address));
}

function sizeOf(record: DocumentRecord): number {
  const { text, html = '', parties } = record;
  return 1000 + text.length + html.length + 100 * parties.length + packedBytesOf(record);
}

/** No honest corpus has more senders than this behind one mask; the bound keeps hostile ones linear. */
const SPELLINGS_LIMIT = 16;

class AddressBook {
  readonly #aliases = new Map<string, string>();
  /** The spellings of senders' addresses, and of their hosts, by full mask. */
  readonly #spellings = new Map<string, string[]>();
  readonly #senders = new Set<string>();

  addAlias(exchange: string, address: string): void {
    if (!this.#aliases.has(exchange)) this.#aliases.set(exchange, address);
  }

  learn(items: Parsed[]): void {
    for (const item of items)
      if (item.type === 'document' && item.document.kind === 'mail') this.add(item.document);
  }

  /** Learns the sender's spelling, and tells whether every address of the message is complete. */
  add(document: DocumentRecord): boolean {
    const sender = document.parties.find(({ role }) => role === 'from')?.address;
    if (sender && !this.#senders.has(sender)) {
      this.#senders.add(sender);
      this.#addSpelling(sender);
      this.#addSpelling(sender.slice(sender.lastIndexOf('@')));
    }
    return this.#completeExchange(document) && !(sender && isMasked(sender));
  }

  complete(document: DocumentRecord): void {
    this.#completeExchange(document);
    const sender = document.parties.find(({ role }) => role === 'from');
    if (!sender || !isMasked(sender.address)) return;
    const address = this.#clearest(sender.address);
    const at = address.lastIndexOf('@');
    const host = this.#clearest(address.slice(at)).replace(/\*(?=(com|org|edu|gov)$)/, '.');
    sender.address = address.slice(0, at) + host;
  }

  #completeExchange({ parties }: DocumentRecord): boolean {
    let isComplete = true;
    for (const party of parties) {
      if (!party.address.startsWith('/o=')) continue;
      const address = this.#aliases.get(party.address);
      if (address) party.address = address;
      else isComplete = false;
    }
    return isComplete;
  }

  #addSpelling(spelling: string): void {
    const mask = fullMask(spelling);
    const known = this.#spellings.get(mask) ?? [];
    if (known.length < SPELLINGS_LIMIT && !known.includes(spelling))
      this.#spellings.set(mask, [...known, spelling]);
  }

  /** The spelling that reveals all the others that fit; where two fit and disagree, nothing is known. */
  #clearest(masked: string): string {
    const fitting = (this.#spellings.get(fullMask(masked)) ?? []).filter((known) => reveals(known, masked));
    return fitting.find((known) => fitting.every((other) => reveals(known, other))) ?? masked;
  }
}
