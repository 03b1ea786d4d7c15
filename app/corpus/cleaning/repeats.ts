import { HashIndex } from '../text/hash-index.ts';
import { IS_QUOTED } from './shingles.ts';

/** What the whole corpus says about one shingle of one message, as bits. */
export const ShingleFlag = {
  /** It is quoted here, and another message has it as its own text. */
  sourced: 1,
  /** It recurs in unrelated threads. */
  common: 2,
  /** It is common because one sender fills in one form again and again. */
  template: 4,
  /** Of all that have it, this message wrote it first or, if none wrote it, quoted it first. */
  first: 8,
} as const;

export interface ShingledMessage {
  /** Overwritten by `judgeRepeats`. */
  hashes: Int32Array;
  thread: number;
  /** Equal for the messages of one sender whose subjects begin alike. */
  form: number;
  /** Infinity where unknown. */
  date: number;
}

const ALONE = -1;
/** A template changes its form no more than once in this many threads. */
const THREADS_PER_FORM = 3;

/** In how many threads a text must occur to be boilerplate: 3 up to 3,000 messages, 6 at 500,000. */
export function commonFrom(messages: number): number {
  return Math.max(3, Math.round(Math.log10(messages)));
}

/** One shingle flag for each shingle of each message. */
export function judgeRepeats(messages: ShingledMessage[]): Uint8Array[] {
  const tally = new Tally(numberRepeats(messages), messages);
  const byThread = [...messages.keys()].sort((a, b) => messages[a].thread - messages[b].thread);
  for (const index of byThread) tally.count(index);

  const shingleFlags = new Uint8Array(messages.reduce((sum, { hashes }) => sum + hashes.length, 0));
  let used = 0;
  return messages.map(({ hashes }, index) =>
    tally.judge(index, shingleFlags.subarray(used, (used += hashes.length))),
  );
}

/**
 * Replaces each hash with a small number, keeping `IS_QUOTED`, or with `ALONE`; returns how many numbers there are.
 * Most shingles occur once, and two bit sets keep nearly all of those out of the index.
 */
function numberRepeats(messages: ShingledMessage[]): number {
  const total = messages.reduce((sum, { hashes }) => sum + hashes.length, 0);
  const bits = Math.min(30, Math.max(10, Math.ceil(Math.log2(total)) + 3));
  // The words of "seen once" and "seen twice" alternate, so that both come with one read from memory.
  const seen = new Int32Array(2 ** (bits - 4));
  const wordOf = (hash: number): number => (hash >>> (37 - bits)) << 1;
  const bitOf = (hash: number): number => 1 << (hash >>> (32 - bits));
  for (const { hashes } of messages) {
    for (const hash of hashes) {
      seen[wordOf(hash) + 1] |= seen[wordOf(hash)] & bitOf(hash);
      seen[wordOf(hash)] |= bitOf(hash);
    }
  }
  const index = new HashIndex();
  for (const { hashes } of messages) {
    for (let at = 0; at < hashes.length; at++) {
      const hash = hashes[at];
      const repeats = seen[wordOf(hash) + 1] & bitOf(hash);
      hashes[at] = repeats ? (index.add(hash & ~IS_QUOTED) << 1) | (hash & IS_QUOTED) : ALONE;
    }
  }
  return index.size;
}

/** The fields of a shingle's record. "Own" counts only where it is not quoted. */
const [THREADS, LAST_THREAD, OWN_THREADS, LAST_OWN_THREAD, FORMS, LAST_FORM, FIRST, FIELDS] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];

class Tally {
  readonly #records: Int32Array;
  readonly #messages: ShingledMessage[];

  constructor(shingles: number, messages: ShingledMessage[]) {
    this.#records = new Int32Array(shingles * FIELDS);
    this.#messages = messages;
  }

  /** Takes the messages thread by thread. */
  count(index: number): void {
    const records = this.#records;
    const { hashes, thread, form, date } = this.#messages[index];
    for (const shingle of hashes) {
      if (shingle === ALONE) continue;
      const at = (shingle >> 1) * FIELDS;
      const own = !(shingle & IS_QUOTED);
      const written = records[at + OWN_THREADS] > 0;
      const isFirst = own === written ? date < this.#messages[records[at + FIRST]].date : own;
      if (isFirst || records[at + THREADS] === 0) records[at + FIRST] = index;
      this.#countChange(at + THREADS, at + LAST_THREAD, thread);
      if (!own) continue;
      this.#countChange(at + OWN_THREADS, at + LAST_OWN_THREAD, thread);
      this.#countChange(at + FORMS, at + LAST_FORM, form);
    }
  }

  judge(index: number, shingleFlags: Uint8Array): Uint8Array {
    const records = this.#records;
    const { hashes } = this.#messages[index];
    const common = commonFrom(this.#messages.length);
    for (let position = 0; position < hashes.length; position++) {
      const shingle = hashes[position];
      if (shingle === ALONE) continue;
      const at = (shingle >> 1) * FIELDS;
      const first = records[at + FIRST] === index;
      const ownThreads = records[at + OWN_THREADS];
      let shingleFlag = first ? ShingleFlag.first : 0;
      if (shingle & IS_QUOTED && ownThreads > 0 && !first) shingleFlag |= ShingleFlag.sourced;
      // What is common only through forwarding is content, and stays in the first message.
      if (ownThreads >= common || (records[at + THREADS] >= common && !first))
        shingleFlag |= ShingleFlag.common;
      if (ownThreads >= THREADS_PER_FORM * records[at + FORMS] && ownThreads > 0)
        shingleFlag |= ShingleFlag.template;
      shingleFlags[position] = shingleFlag;
    }
    return shingleFlags;
  }

  #countChange(count: number, last: number, value: number): void {
    const records = this.#records;
    if (records[count] === 0 || records[last] !== value) records[count]++;
    records[last] = value;
  }
}
