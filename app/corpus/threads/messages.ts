import { type Envelopes, FLAGS } from '../envelopes.ts';
import { findSenders, isRecipientCode } from '../people/participation.ts';

export const NO_PARENT = -1;
export const DAY = 86_400_000;
export const REPLY_DAYS = { specific: 30, vague: 7 };

/** A bound on the work for one pair of messages. */
const MAX_RECIPIENTS = 200;

export interface MessageTexts {
  titleOf: (row: number) => string;
  textOf: (row: number) => string;
}

/** The envelopes, with people in place of their spellings. A person is -1 where unknown. */
export class Messages {
  readonly envelopes: Envelopes;
  readonly senders: Int32Array;
  readonly #personOf: Int32Array;
  /** By person: the last comparison in which they were a recipient. */
  readonly #marks: Float64Array;
  #comparison = 0;

  constructor(envelopes: Envelopes, personOf: Int32Array) {
    this.envelopes = envelopes;
    this.senders = findSenders(envelopes.participation).map((party) => (party < 0 ? -1 : personOf[party]));
    this.#personOf = personOf;
    this.#marks = new Float64Array(personOf.length);
  }

  is(row: number, flag: keyof typeof FLAGS): boolean {
    return (this.envelopes.flags[row] & FLAGS[flag]) !== 0;
  }

  /** How long after `earlier` it was sent. NaN where either has no date. */
  age(row: number, earlier: number): number {
    return this.envelopes.dates[row] - this.envelopes.dates[earlier];
  }

  peopleOf(row: number): Int32Array {
    const { offsets, parties } = this.envelopes.participation;
    return parties.subarray(offsets[row], offsets[row + 1]).map((party) => this.#personOf[party]);
  }

  takesPart(person: number, row: number): boolean {
    if (person < 0) return false;
    if (person === this.senders[row]) return true;
    const { offsets, parties, roles } = this.envelopes.participation;
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (this.#personOf[parties[at]] === person && isRecipientCode(roles[at])) return true;
    return false;
  }

  sharedRecipients(a: number, b: number): number {
    const comparison = ++this.#comparison;
    let shared = 0;
    this.#forRecipients(b, (person) => (this.#marks[person] = comparison));
    this.#forRecipients(a, (person) => (shared += Number(this.#marks[person] === comparison)));
    return shared;
  }

  #forRecipients(row: number, visit: (person: number) => void): void {
    const { offsets, parties, roles } = this.envelopes.participation;
    for (let at = offsets[row], seen = 0; at < offsets[row + 1] && seen < MAX_RECIPIENTS; at++) {
      if (!isRecipientCode(roles[at])) continue;
      seen++;
      visit(this.#personOf[parties[at]]);
    }
  }
}
