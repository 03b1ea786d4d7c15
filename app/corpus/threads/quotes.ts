import { readLayout } from '../cleaning/layout.ts';
import { isBlank } from '../cleaning/lines.ts';
import { keyOf, NO_KEY } from '../keys.ts';
import { lettersOf } from '../mail/fingerprints.ts';

/** A text is looked up by its first `LONG_LETTERS`, or where it has fewer, by its first `SHORT_LETTERS`. */
export const LONG_LETTERS = 40;
const SHORT_LETTERS = 8;
const COMPARED = 1500;
/** Lists of recipients may fill pages before the quoted words begin. */
const READ_CHARACTERS = 20_000;
/** Less than this of a longer message could be the greeting that it shares with others. */
const EXCERPT_LETTERS = 80;

export interface Quotation {
  /** The message that is quoted. */
  source: number;
  /** How many of its letters are. */
  letters: number;
}

/** In a larger group, an opening is read a second time if it is needed, and not held in case. */
const HELD_OPENINGS = 1000;

/** Never `NO_KEY`. */
export function openingKey(letters: string): number {
  if (letters.length < LONG_LETTERS) return (keyOf(letters.slice(0, SHORT_LETTERS)) << 2) | 1;
  return (keyOf(letters.slice(0, LONG_LETTERS)) << 2) | 2;
}

export function isShortKey(key: number): boolean {
  return (key & 1) === 1;
}

/** For each quoted line, from the top, the letters from there on. */
export function* quotedPassages(whole: string): Generator<string> {
  const text = whole.slice(0, READ_CHARACTERS);
  const lines = readLayout(text).filter((line) => !isBlank(line));
  // Its own first header is no quotation, though that of a forward within it is.
  const first = lines.findIndex(({ quoted, kind }) => quoted && kind !== 'header');
  if (first < 0) return;
  const header = lines.findIndex(({ kind }) => kind === 'header');
  const quoted = lines
    .slice(header >= 0 && header < first ? header + 1 : first)
    .filter((line) => line.quoted || line.kind === 'header');
  // Most quotations are found near the top, so a line is read only when the search comes near it.
  const lengths: number[] = [];
  let ahead = '';
  for (let at = 0; at < quoted.length; at++) {
    while (ahead.length < COMPARED && lengths.length < quoted.length) {
      const { content, end } = quoted[lengths.length];
      const letters = wordingOf(text.slice(content, end));
      lengths.push(letters.length);
      ahead += letters;
    }
    if (lengths[at] > 0) yield ahead.slice(0, COMPARED);
    ahead = ahead.slice(lengths[at]);
  }
}

/** Finds which of some messages, all of one subject, a passage quotes from their first word on. */
export class QuoteFinder {
  readonly #messages: Int32Array;
  readonly #textOf: (message: number) => string;
  readonly #keys: Int32Array;
  #openings?: Map<number, string>;
  #byKey?: Map<number, number[]>;

  /** `keys` has the `openingKey` of each message of the corpus. Those that are missing are filled in as needed. */
  constructor(messages: Int32Array, textOf: (message: number) => string, keys: Int32Array) {
    this.#messages = messages;
    this.#textOf = textOf;
    this.#keys = keys;
  }

  keyOf(message: number): number {
    if (this.#keys[message] === NO_KEY) {
      const isHeld = this.#messages.length <= HELD_OPENINGS;
      this.#keys[message] = openingKey(isHeld ? this.#openingOf(message) : openingOf(this.#textOf(message)));
    }
    return this.#keys[message];
  }

  /** A report from a template begins like every other, so the two must agree until one of them ends. */
  quotedIn(passage: string): Quotation[] {
    const byKey = (this.#byKey ??= Map.groupBy(this.#messages, (message) => this.keyOf(message)));
    const starts = passage.length < LONG_LETTERS ? [passage] : [passage, passage.slice(0, SHORT_LETTERS)];
    const quotations: Quotation[] = [];
    for (const start of starts) {
      for (const source of byKey.get(openingKey(start)) ?? []) {
        const opening = this.#openingOf(source);
        if (passage.startsWith(opening) || (passage.length >= EXCERPT_LETTERS && opening.startsWith(passage)))
          quotations.push({ source, letters: Math.min(opening.length, passage.length) });
      }
    }
    return quotations;
  }

  #openingOf(message: number): string {
    const openings = (this.#openings ??= new Map<number, string>());
    const opening = openings.get(message) ?? openingOf(this.#textOf(message));
    openings.set(message, opening);
    return opening;
  }
}

function openingOf(text: string): string {
  return wordingOf(text.slice(0, 3 * COMPARED)).slice(0, COMPARED);
}

/** Forwarding respells links, and rewrites the marks that stand for pictures and attachments. */
const REWRITTEN =
  /<(?:https?|mailto):[^<>\s]*>|\[(?:image|cid|mailto)[^[\]\n]*\]|<<[^<>\n]*>>|\(see attached file:[^()\n]*\)|^ ?- .*\.\w{3,4}$/gim;

function wordingOf(text: string): string {
  return lettersOf(text.replace(REWRITTEN, ''));
}
