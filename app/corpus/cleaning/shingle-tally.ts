import { withRoom } from '../columns.ts';
import { IS_QUOTED, ShingleFlag } from './shingles.ts';

/** Arrays go by row. */
export interface Messages {
  /** The lowest row of each thread. */
  threads: Int32Array;
  /** Equal for the messages of one sender whose subjects begin alike. */
  forms: Int32Array;
  /** NaN where unknown. */
  dates: Float64Array;
  /** In how many threads a text must occur to be boilerplate. */
  common: number;
}

/** The fields of one occurrence of a shingle. Above the tail's 16 bits stands its present flag. */
export const Occurrence = { hash: 0, tail: 1, position: 2, rank: 3, fields: 4 } as const;

/** The fields of a shingle's record. "Own" counts only where it is not quoted, and the first is a rank. */
const [THREADS, LAST_THREAD, OWN_THREADS, LAST_OWN_THREAD, FORMS, LAST_FORM, FIRST, FIELDS] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
const TAIL_HASH = 0xffff & ~IS_QUOTED;
const EMPTY = -1;
const ALONE = -1;
/** A template changes its form no more than once in this many threads. */
const THREADS_PER_FORM = 3;

/** Works out the flags of shingles from all their occurrences. */
export class ShingleTally {
  readonly #common: number;
  /** These go by rank: a message's place when they are taken thread by thread. */
  readonly #order: Int32Array;
  readonly #threads: Int32Array;
  readonly #forms: Int32Array;
  readonly #dates: Float64Array;
  #slots = new Int32Array(0);
  /** By occurrence: its shingle's first one, under which the record stands, or `ALONE`. */
  #firsts = new Int32Array(0);
  #records = new Int32Array(0);

  constructor({ threads, forms, dates, common }: Messages, order: Int32Array) {
    this.#common = common;
    this.#order = order;
    this.#threads = order.map((row) => threads[row]);
    this.#forms = order.map((row) => forms[row]);
    this.#dates = new Float64Array(order.length).map((_, rank) =>
      Number.isNaN(dates[order[rank]]) ? Infinity : dates[order[rank]],
    );
  }

  /** `occurrences` ascend in rank. */
  judge(occurrences: Int32Array, onChange: (row: number, position: number, flag: number) => void): void {
    const count = occurrences.length / Occurrence.fields;
    this.#findFirsts(occurrences, count);
    this.#records = withRoom(this.#records, FIELDS * count);
    const firsts = this.#firsts;
    for (let index = 0, at = 0; index < count; index++, at += Occurrence.fields)
      if (firsts[index] !== ALONE)
        this.#count(index, occurrences[at + Occurrence.tail], occurrences[at + Occurrence.rank]);
    for (let index = 0, at = 0; index < count; index++, at += Occurrence.fields) {
      const tail = occurrences[at + Occurrence.tail];
      const rank = occurrences[at + Occurrence.rank];
      const flag = firsts[index] === ALONE ? 0 : this.#flagOf(index, tail, rank);
      if (flag !== tail >> 16) onChange(this.#order[rank], occurrences[at + Occurrence.position], flag);
    }
  }

  #findFirsts(occurrences: Int32Array, count: number): void {
    const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
    const slots = (this.#slots = withRoom(this.#slots, mask + 1).fill(EMPTY, 0, mask + 1));
    const firsts = (this.#firsts = withRoom(this.#firsts, count));
    for (let index = 0, at = 0; index < count; index++, at += Occurrence.fields) {
      const hash = occurrences[at + Occurrence.hash];
      const tail = occurrences[at + Occurrence.tail] & TAIL_HASH;
      let slot = hash & mask;
      for (; slots[slot] !== EMPTY; slot = (slot + 1) & mask) {
        const other = Occurrence.fields * slots[slot];
        if (occurrences[other + Occurrence.hash] !== hash) continue;
        if ((occurrences[other + Occurrence.tail] & TAIL_HASH) === tail) break;
      }
      const first = slots[slot];
      if (first === EMPTY) slots[slot] = index;
      else firsts[first] = first;
      firsts[index] = first === EMPTY ? ALONE : first;
    }
  }

  #count(index: number, tail: number, rank: number): void {
    const records = this.#records;
    const at = FIELDS * this.#firsts[index];
    const own = !(tail & IS_QUOTED);
    if (this.#firsts[index] === index) {
      records[at + THREADS] = records[at + OWN_THREADS] = records[at + FORMS] = 0;
      records[at + FIRST] = rank;
    } else if (
      own === records[at + OWN_THREADS] > 0 ? this.#dates[rank] < this.#dates[records[at + FIRST]] : own
    )
      records[at + FIRST] = rank;
    this.#countChange(at + THREADS, at + LAST_THREAD, this.#threads[rank]);
    if (!own) return;
    this.#countChange(at + OWN_THREADS, at + LAST_OWN_THREAD, this.#threads[rank]);
    this.#countChange(at + FORMS, at + LAST_FORM, this.#forms[rank]);
  }

  #countChange(count: number, last: number, value: number): void {
    const records = this.#records;
    if (records[count] === 0 || records[last] !== value) records[count]++;
    records[last] = value;
  }

  #flagOf(index: number, tail: number, rank: number): number {
    const records = this.#records;
    const at = FIELDS * this.#firsts[index];
    const isFirst = records[at + FIRST] === rank;
    const ownThreads = records[at + OWN_THREADS];
    const sourced = tail & IS_QUOTED && ownThreads > 0 && !isFirst ? ShingleFlag.sourced : 0;
    // What is common only through forwarding is content, and stays in the first message.
    if (ownThreads < this.#common && (records[at + THREADS] < this.#common || isFirst)) return sourced;
    const isTemplate = ownThreads >= THREADS_PER_FORM * records[at + FORMS] && ownThreads > 0;
    return (
      sourced |
      ShingleFlag.common |
      (isFirst ? ShingleFlag.first : 0) |
      (isTemplate ? ShingleFlag.template : 0)
    );
  }
}
