// Threads by what a message quotes, among the messages of one subject. It reads text, so each answer is kept with
// what could change it.

import { ColumnBuilder, type Lists, noLists, resized } from '../columns.ts';
import type { DisjointSets } from '../disjoint-sets.ts';
import { groupByKey, NO_KEY } from '../keys.ts';
import { DAY, type Messages, type MessageTexts, NO_PARENT, REPLY_DAYS } from './messages.ts';
import {
  isShortKey,
  LONG_LETTERS,
  openingKey,
  type Quotation,
  quotedPassages,
  QuoteFinder,
} from './quotes.ts';

/** Anyone might have written fewer letters than these, under a subject or under none. */
const TELLING_LETTERS = { titled: LONG_LETTERS, untitled: 200 };
/** A clock set to the wrong zone can date a forward before what it quotes. */
const CLOCK_ERROR = (14 * DAY) / 24;

const UNASKED = -2;

export interface Quotes {
  /** The message that it quotes, `NO_PARENT`, or `UNASKED` where it was threaded without. */
  sources: Int32Array;
  /** The key of its own first letters, or `NO_KEY` until that is needed. */
  openings: Int32Array;
  /** The long keys that its quoted lines were looked up by. */
  lookups: Lists<Int32Array>;
}

const NO_QUOTES: Quotes = {
  sources: new Int32Array(),
  openings: new Int32Array(),
  lookups: noLists(Int32Array),
};

/** Completes `parents` and `sets`. `earlier` knows nothing of the `changed` rows. Yields after each text. */
export function* joinByQuotes(
  messages: Messages,
  { textOf }: MessageTexts,
  { parents, sets, changed }: { parents: Int32Array; sets: DisjointSets; changed: Uint8Array },
  earlier = NO_QUOTES,
): Generator<void, Quotes> {
  const sources = new Int32Array(parents.length).fill(UNASKED);
  const openings = resized(earlier.openings, parents.length).map((key, row) => (changed[row] ? NO_KEY : key));
  const lookups = new Lookups(parents.length, earlier.lookups);
  for (const group of groupByKey(messages.envelopes.unspacedTopics)) {
    const root = sets.find(group[0]);
    if (group.every((row) => sets.find(row) === root)) continue;
    const finder = new QuoteFinder(group, textOf, openings);
    const holds = checkEarlierAnswers(messages, finder, { group, changed }, earlier);
    for (const row of group) {
      if (parents[row] !== NO_PARENT) continue;
      if (holds(row)) {
        lookups.keep(row);
        sources[row] = earlier.sources[row];
      } else {
        lookups.begin(row);
        sources[row] = findSource(messages, finder, row, { textOf, lookups });
        yield;
      }
      parents[row] = sources[row];
      if (parents[row] !== NO_PARENT) sets.join(row, parents[row]);
    }
  }
  return { sources, openings, lookups: lookups.build() };
}

/** Tells whether what was found for a message of `group` before would be found again. */
function checkEarlierAnswers(
  messages: Messages,
  finder: QuoteFinder,
  { group, changed }: { group: Int32Array; changed: Uint8Array },
  earlier: Quotes,
): (row: number) => boolean {
  let mayQuoteChanged: ((row: number) => boolean) | undefined;
  return (row) => {
    const source = changed[row] ? UNASKED : earlier.sources[row];
    if (source === UNASKED || (source !== NO_PARENT && changed[source])) return false;
    // It reads the changed messages, so not until an answer depends on it.
    mayQuoteChanged ??= watchChanged(
      messages,
      finder,
      group.filter((other) => changed[other]),
      earlier,
    );
    return !mayQuoteChanged(row);
  };
}

/** Tells, without its text, whether a message that was asked before could quote one of `changed`. */
function watchChanged(
  messages: Messages,
  finder: QuoteFinder,
  changed: Int32Array,
  { lookups: { offsets, values } }: Quotes,
): (row: number) => boolean {
  if (changed.length === 0) return () => false;
  const longKeys = new Set<number>();
  const shortByPerson = new Map<number, number[]>();
  for (const source of changed) {
    const key = finder.keyOf(source);
    if (!isShortKey(key)) longKeys.add(key);
    else
      for (const person of messages.peopleOf(source))
        if (!shortByPerson.get(person)?.push(source)) shortByPerson.set(person, [source]);
  }
  return (row) => {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) if (longKeys.has(values[at])) return true;
    return (
      shortByPerson.get(messages.senders[row])?.some((source) => isRecent(messages, row, source)) ?? false
    );
  };
}

function findSource(
  messages: Messages,
  finder: QuoteFinder,
  row: number,
  { textOf, lookups }: { textOf: (row: number) => string; lookups: Lookups },
): number {
  for (const passage of quotedPassages(textOf(row))) {
    if (passage.length >= LONG_LETTERS) lookups.add(openingKey(passage));
    const source = likeliestSource(messages, row, finder.quotedIn(passage));
    if (source !== NO_PARENT) return source;
  }
  return NO_PARENT;
}

function isRecent(messages: Messages, row: number, source: number): boolean {
  const age = messages.age(row, source);
  return age >= 0 && age <= REPLY_DAYS.vague * DAY;
}

/** The one that is quoted at greatest length, and of those with the same text, the last before the message. */
function likeliestSource(messages: Messages, row: number, quotations: Quotation[]): number {
  const telling =
    messages.envelopes.topics[row] === NO_KEY ? TELLING_LETTERS.untitled : TELLING_LETTERS.titled;
  const ageOf = ({ source }: Quotation): number => {
    const age = messages.age(row, source);
    return Number.isNaN(age) ? Number.MAX_VALUE : age;
  };
  const possible = quotations.filter((quotation) => {
    const { source, letters } = quotation;
    if (source === row) return false;
    if (letters >= telling) return ageOf(quotation) >= -CLOCK_ERROR;
    return isRecent(messages, row, source) && messages.takesPart(messages.senders[row], source);
  });
  possible.sort(
    (a, b) =>
      b.letters - a.letters ||
      Number(ageOf(a) < 0) - Number(ageOf(b) < 0) ||
      Math.abs(ageOf(a)) - Math.abs(ageOf(b)),
  );
  return possible.at(0)?.source ?? NO_PARENT;
}

/** Collects `Quotes.lookups` in any order of rows. */
class Lookups {
  readonly #earlier: Lists<Int32Array>;
  readonly #added = new ColumnBuilder(Int32Array);
  /** Into `#added`, or -1 for a row that keeps its earlier list. */
  readonly #starts: Int32Array;
  readonly #sizes: Int32Array;
  #row = 0;

  constructor(rows: number, earlier: Lists<Int32Array>) {
    this.#earlier = earlier;
    this.#starts = new Int32Array(rows).fill(-1);
    this.#sizes = new Int32Array(rows);
  }

  keep(row: number): void {
    this.#sizes[row] = this.#earlier.offsets[row + 1] - this.#earlier.offsets[row];
  }

  begin(row: number): void {
    this.#row = row;
    this.#starts[row] = this.#added.length;
  }

  add(key: number): void {
    this.#added.push(key);
    this.#sizes[this.#row]++;
  }

  build(): Lists<Int32Array> {
    const [sizes, added] = [this.#sizes, this.#added.build()];
    const offsets = new Int32Array(sizes.length + 1);
    for (let row = 0; row < sizes.length; row++) offsets[row + 1] = offsets[row] + sizes[row];
    const values = new Int32Array(offsets[sizes.length]);
    for (let row = 0; row < sizes.length; row++) {
      if (sizes[row] === 0) continue;
      const isKept = this.#starts[row] < 0;
      const from = isKept ? this.#earlier.values : added;
      const start = isKept ? this.#earlier.offsets[row] : this.#starts[row];
      for (let at = 0; at < sizes[row]; at++) values[offsets[row] + at] = from[start + at];
    }
    return { offsets, values };
  }
}
