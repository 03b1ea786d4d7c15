import { withRoom } from '../columns.ts';
import type { ShingleFilter } from './shingle-filter.ts';
import { type Messages, Occurrence, ShingleTally } from './shingle-tally.ts';

/** The shingles of some messages, as compressed rows. */
export interface ShingleRows {
  /** Each message's row in the corpus, or a negative number where it does not count. */
  rows: Int32Array;
  offsets: Int32Array;
  hashes: Int32Array;
  tails: Uint16Array;
}

/** Arrays go by row. */
export interface ShingledCorpus extends Messages {
  /** Is called once for each round, so that the shingles need never be in memory together. */
  read(): Iterable<ShingleRows>;
  /** rows + 1 offsets into `flags`. */
  offsets: Int32Array;
  /** A `ShingleFlag` for each shingle, which `judgeRepeats` brings up to date. */
  flags: Uint8Array;
  /** Set by it for each row where that changed a flag. */
  changed: Uint8Array;
}

/** A round takes 28 bytes for each. Past the most rounds, they grow instead, so that time stays linear. */
const ROUND_SHINGLES = 1 << 25;
const MOST_ROUNDS = 16;
/** So few are tallied within the processor's cache. */
const BUCKET_SHINGLES = 1 << 14;
const MOST_BUCKET_BITS = 10;

/** In how many threads a text must occur to be boilerplate: 3 up to 3,000 messages, 6 at 500,000. */
export function commonFrom(messages: number): number {
  return Math.max(3, Math.round(Math.log10(messages)));
}

/**
 * A shingle's flags depend on nothing but its own occurrences. So shingles are judged in rounds, by their hash, and
 * only those that pass `filter` need be. It yields the share done before each round.
 */
export function* judgeRepeats(
  corpus: ShingledCorpus,
  filter?: ShingleFilter,
  roundShingles = ROUND_SHINGLES,
): Generator<number> {
  const order = orderByThread(corpus.threads);
  const tally = new ShingleTally(corpus, order);
  const selection = new Selection(corpus, filter);
  const total = corpus.flags.length;
  const fitsOneRound = filter !== undefined && selection.take(0, 1, roundShingles);
  const rounds = fitsOneRound ? 1 : Math.min(MOST_ROUNDS, Math.ceil(total / roundShingles));
  if (!filter) selection.reserve(Math.ceil(Math.min(total, (1.1 * total) / Math.max(1, rounds))));
  for (let round = 0; round < rounds; round++) {
    yield round / rounds;
    if (!fitsOneRound) selection.take(round, rounds, Infinity);
    for (const bucket of selection.buckets(order)) {
      tally.judge(bucket, (row, position, flag) => {
        corpus.flags[position] = flag;
        corpus.changed[row] = 1;
      });
    }
  }
}

/** The rows thread by thread, ascending within each. */
function orderByThread(threads: Int32Array): Int32Array {
  const next = new Int32Array(threads.length + 1);
  for (let row = 0; row < threads.length; row++) next[threads[row] + 1]++;
  for (let thread = 1; thread < next.length; thread++) next[thread] += next[thread - 1];
  const order = new Int32Array(threads.length);
  for (let row = 0; row < threads.length; row++) order[next[threads[row]]++] = row;
  return order;
}

/** An `Occurrence` without its last field. */
const TAKEN_FIELDS = Occurrence.fields - 1;
const TAIL_VALUES = 1 << 15;

/** The occurrences of one round's shingles. */
class Selection {
  readonly #corpus: ShingledCorpus;
  readonly #filter: ShingleFilter | undefined;
  #taken = new Int32Array(0);
  #size = 0;
  /** By row: its range in `#taken`. */
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  #bucketed = new Int32Array(0);

  constructor(corpus: ShingledCorpus, filter: ShingleFilter | undefined) {
    this.#corpus = corpus;
    this.#filter = filter;
    this.#starts = new Int32Array(corpus.threads.length);
    this.#ends = new Int32Array(corpus.threads.length);
  }

  reserve(occurrences: number): void {
    this.#taken = withRoom(this.#taken, TAKEN_FIELDS * occurrences);
  }

  /** Gives up once there are more than `limit`. */
  take(round: number, rounds: number, limit: number): boolean {
    const [lowest, beyond] = [round, round + 1].map((at) => 2 * Math.floor((TAIL_VALUES * at) / rounds));
    this.#size = 0;
    for (const part of this.#corpus.read()) {
      this.#takePart(part, lowest, beyond);
      if (this.#size > TAKEN_FIELDS * limit) return false;
    }
    return true;
  }

  #takePart({ rows, offsets, hashes, tails }: ShingleRows, lowest: number, beyond: number): void {
    const taken = (this.#taken = withRoom(this.#taken, this.#size + TAKEN_FIELDS * hashes.length));
    const [filter, { flags, offsets: positions }] = [this.#filter, this.#corpus];
    let size = this.#size;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (row < 0) continue;
      this.#starts[row] = size;
      for (let at = offsets[index], position = positions[row]; at < offsets[index + 1]; at++, position++) {
        if (filter !== undefined && !filter.has(hashes[at])) continue;
        if (tails[at] < lowest || tails[at] >= beyond) continue;
        taken[size++] = hashes[at];
        taken[size++] = tails[at] | (flags[position] << 16);
        taken[size++] = position;
      }
      this.#ends[row] = size;
    }
    this.#size = size;
  }

  /** All the occurrences of a shingle fall in one bucket, in the order given. */
  *buckets(order: Int32Array): Generator<Int32Array> {
    const count = this.#size / TAKEN_FIELDS;
    const bits = Math.max(1, Math.min(MOST_BUCKET_BITS, Math.ceil(Math.log2(count / BUCKET_SHINGLES))));
    if (this.#bucketed.length < Occurrence.fields * count)
      this.#bucketed = new Int32Array(Occurrence.fields * Math.ceil(1.1 * count));
    const ends = this.#scatter(order, bits);
    for (let bucket = 0; bucket < 1 << bits; bucket++)
      yield this.#bucketed.subarray(bucket > 0 ? ends[bucket - 1] : 0, ends[bucket]);
  }

  /** Returns where each bucket ends. */
  #scatter(order: Int32Array, bits: number): Int32Array {
    const [taken, bucketed, shift] = [this.#taken, this.#bucketed, 32 - bits];
    const next = new Int32Array((1 << bits) + 1);
    for (let at = 0; at < this.#size; at += TAKEN_FIELDS)
      next[(taken[at] >>> shift) + 1] += Occurrence.fields;
    for (let bucket = 1; bucket < next.length; bucket++) next[bucket] += next[bucket - 1];
    for (let rank = 0; rank < order.length; rank++) {
      for (let at = this.#starts[order[rank]], end = this.#ends[order[rank]]; at < end; at += TAKEN_FIELDS) {
        const target = next[taken[at] >>> shift];
        next[taken[at] >>> shift] = target + Occurrence.fields;
        bucketed[target + Occurrence.hash] = taken[at + Occurrence.hash];
        bucketed[target + Occurrence.tail] = taken[at + Occurrence.tail];
        bucketed[target + Occurrence.position] = taken[at + Occurrence.position];
        bucketed[target + Occurrence.rank] = rank;
      }
    }
    return next;
  }
}
