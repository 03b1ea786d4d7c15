import { readLayout } from '../cleaning/layout.ts';
import { isBlank } from '../cleaning/lines.ts';
import { lettersOf } from '../mail/fingerprints.ts';

/** Quoted text is looked up by this many letters, and compared over at most `COMPARED`. */
const KEY_LETTERS = 8;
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

/** Finds which of some messages, all of one subject, a text quotes from its first word on. */
export class QuoteFinder {
  readonly #messages: number[];
  readonly #textOf: (message: number) => string;
  #openings?: Map<string, { source: number; opening: string }[]>;

  constructor(messages: number[], textOf: (message: number) => string) {
    this.#messages = messages;
    this.#textOf = textOf;
  }

  /** For each line at which quotations begin, from the top, those quotations in the order of the messages. */
  *quotedBy(message: number): Generator<Quotation[]> {
    const text = this.#textOf(message).slice(0, READ_CHARACTERS);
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
      const found = lengths[at] > 0 ? this.#quotationsAt(ahead.slice(0, COMPARED), message) : [];
      if (found.length > 0) yield found;
      ahead = ahead.slice(lengths[at]);
    }
  }

  /** A report from a template begins like every other, so the two must agree until one of them ends. */
  #quotationsAt(rest: string, message: number): Quotation[] {
    this.#openings ??= Map.groupBy(
      this.#messages.map((source) => ({ source, opening: openingOf(this.#textOf(source)) })),
      ({ opening }) => opening.slice(0, KEY_LETTERS),
    );
    return (this.#openings.get(rest.slice(0, KEY_LETTERS)) ?? [])
      .filter(({ source }) => source !== message)
      .filter(
        ({ opening }) =>
          rest.startsWith(opening) || (rest.length >= EXCERPT_LETTERS && opening.startsWith(rest)),
      )
      .map(({ source, opening }) => ({ source, letters: Math.min(opening.length, rest.length) }));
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
