import type { Hidden } from '../protocol/exporting.ts';
import type { PersonRow } from '../protocol/people.ts';
import type { Spelling } from './dictionary.ts';
import { findOrdinaryWords, type IsOrdinary, type KnownNames, TITLES } from './ordinary-words.ts';

type Person = Pick<PersonRow, 'id' | 'name' | 'address' | 'kind'>;

export interface PseudonymSources {
  /** Numbered in this order. */
  people: Person[];
  spellings: Person[];
  /** From the corpus, to tell ordinary words from names. */
  texts: Iterable<string>;
  spelling: Spelling;
  /** Words that the analyst says name nobody. */
  reveal: string[];
}

const WORD = /[\p{L}\p{M}]+/gu;
/** An address, a link, a run of digits as long as a telephone number, an extension, or a word. “Don’t” is one word, and “Don’s” two. */
const MENTION =
  /(?<address>(?<![^\s<(,;:"])[^\s<>(),;:"@]*@[^\s<>(),;:"]*|(?:\w+:\/\/|www\.)[^\s<>"]+)|(?<number>\(?\d(?:[ ().-]{0,2}\d){6,}|(?<![\d.,-])\d-\d{4}(?![\d-])|(?<!\p{L})(?:x|ext\.? ?|extension )\d(?:-?\d){2,5}(?!-?\d))|(?<ending>(?<=\p{L}['’])(?:s|ll|ve|re|d|m)|(?<=\d)(?:st|nd|rd|th))(?!\p{L})|[\p{L}\p{M}]+(?:['’]t(?!\p{L}))?/giu;
/** What may stand between a first name and a surname. */
const WITHIN_A_NAME = /^[,._]?\s*(?:\p{L}\.? )?$/u;
const BEFORE_AN_OPENING = /(?:^|[.!?:\n])[\s"“(>-]*$/;
const CALENDAR_WORD =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|july|september|october|november|december)$/;
/** Some are names too, so they pass only before the number of a day or a year. */
const MONTH_OF_A_DATE = /^(?:jan|feb|mar|march|apr|april|may|june?|jul|aug|august|sept?|oct|nov|dec)\.? \d/i;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
/** An applicant without one of these may be a private person. */
const LEGAL_FORM =
  /\b(?:inc|corp|corporation|co|company|ltd|limited|llc|plc|gmbh|ag|kg|s\.?a|s\.?p\.?a|n\.?v|b\.?v|oy|kabushiki|univ|university|institute?|foundation)\b/i;
const HIDDEN = { word: '[name]', address: '[address]', number: '[number]' };

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter(({ length }) => length > 1);
}

/** Numbers people, hides whatever may name one in running text, and keeps account of both. */
export class Pseudonyms {
  readonly #byPerson = new Map<number, { pseudonym: string; name: string }>();
  readonly #companies = new Set<number>();
  /** By address, and by the first and last word of a name in either order. */
  readonly #byMention = new Map<string, number>();
  readonly #revealed: Set<string>;
  readonly #isOrdinary: IsOrdinary;
  readonly #hidden = new Map<string, Hidden>();

  constructor({ people, spellings, texts, spelling, reveal }: PseudonymSources) {
    for (const { id, name, address, kind } of people) {
      const isApplicant = kind === 'organisation' && address === '';
      const pseudonym = `${isApplicant ? 'Applicant' : 'Person'} ${this.#byPerson.size + 1}`;
      if (isApplicant && LEGAL_FORM.test(name)) this.#companies.add(id);
      else this.#byPerson.set(id, { pseudonym, name });
    }
    const names: KnownNames = { all: new Set(), given: new Set() };
    for (const { id, name, address, kind } of [...people, ...spellings]) {
      if (!this.#byPerson.has(id)) continue;
      this.#byMention.set(address, id);
      if (kind === 'list' || kind === 'robot') continue;
      const words = wordsOf(name.split(/[@/(]/)[0]);
      for (const word of [...words, ...wordsOf(address.split('@')[0]), words.join('')]) names.all.add(word);
      // Mailboxes such as “Public Relations” pass for people, but are made of words that are no names.
      if (words.length < 2 || words.every((word) => spelling.isCommon(word) && !spelling.isProper(word)))
        continue;
      this.#byMention.set(`${words[0]} ${words.at(-1)}`, id).set(`${words.at(-1)} ${words[0]}`, id);
      const given = words[name.includes(',') ? 1 : 0];
      if (spelling.isProper(given) || !spelling.isCommon(given) || given.length < 3) names.given.add(given);
    }
    this.#revealed = new Set(reveal.flatMap((word) => word.toLowerCase().match(WORD) ?? []));
    this.#isOrdinary = findOrdinaryWords(texts, names, spelling);
  }

  /** All that was hidden so far. It is for the analyst, and never part of a file. */
  get hidden(): Hidden[] {
    return [...this.#hidden.values()].sort(
      (a, b) => a.kind.localeCompare(b.kind) || b.count - a.count || a.text.localeCompare(b.text),
    );
  }

  hide(kind: Hidden['kind'], text: string, shownAs: string): string {
    const key = `${kind} ${text.toLowerCase()} ${kind === 'word' ? '' : shownAs}`;
    const entry = this.#hidden.get(key) ?? { kind, text, shownAs, count: 0 };
    entry.count++;
    this.#hidden.set(key, entry);
    return shownAs;
  }

  person(id: number, name: string): string {
    if (this.#companies.has(id)) return name;
    const known = this.#byPerson.get(id);
    return this.hide('person', known?.name ?? name, known?.pseudonym ?? HIDDEN.word);
  }

  text(text: string): string {
    const mentions = [...text.matchAll(MENTION)];
    let [result, end, followsName] = ['', 0, false];
    mentions.forEach(({ 0: written, index, groups }, at) => {
      if (index < end) return;
      const word = written.toLowerCase();
      const gap = text.slice(end, index);
      const next = mentions.slice(at + 1, at + 3).find(({ 0: other }) => other.length > 1);
      const isBeside = next && WITHIN_A_NAME.test(text.slice(index + written.length, next.index));
      const named = isBeside ? this.#byMention.get(`${word} ${next[0].toLowerCase()}`) : undefined;
      const isDate = CALENDAR_WORD.test(word) || MONTH_OF_A_DATE.test(text.slice(index, index + 10));
      let shown = written;
      if (named !== undefined) shown = this.person(named, written);
      else if (groups?.address) {
        const owner = this.#byMention.get(word.replace(/\.$/, ''));
        shown =
          owner === undefined ? this.hide('address', written, HIDDEN.address) : this.person(owner, written);
      } else if (groups?.number) {
        if (!ISO_DAY.test(written)) shown = this.hide('number', written, HIDDEN.number);
      } else if (!groups?.ending && !isDate && !this.#revealed.has(word)) {
        // Any word can be a surname.
        const isSurname = followsName && gap === ' ' && written !== word;
        const isTitled = at > 0 && TITLES.has(mentions[at - 1][0].toLowerCase()) && /^\.? $/.test(gap);
        const opens = BEFORE_AN_OPENING.test(text.slice(Math.max(0, index - 8), index));
        const isLetter = /^[a-z]$/i.test(written);
        if (
          isSurname ||
          isTitled ||
          !(isLetter || TITLES.has(word) || this.#isOrdinary(written.replace('’', "'"), opens))
        )
          shown = this.hide('word', written, HIDDEN.word);
      }
      followsName = shown === HIDDEN.word && /^\p{Lu}(?:\p{Ll}|$)/u.test(written);
      result += gap + shown;
      end = next && named !== undefined ? next.index + next[0].length : index + written.length;
    });
    return result + text.slice(end);
  }
}
