// Changes single words of a query, and leaves the rest as it was typed.

import type { Span } from '../protocol/documents.ts';
import { SkeinError } from '../protocol/errors.ts';
import { MAX_QUERY_CHARACTERS } from '../protocol/limits.ts';
import { type Field, takesValue } from './fields.ts';
import { parseQuery } from './parse.ts';
import { isPasted } from './pasted.ts';
import { readTokens } from './tokens.ts';
import type { Phrase } from './tree.ts';
import { isLiteral } from './wildcards.ts';

export interface PlacedPhrase extends Span {
  phrase: Phrase;
  field?: Field;
}

export interface ExpandableWord extends PlacedPhrase {
  /** Its place in the phrase's terms. */
  at: number;
  term: string;
}

/** One slip in a shorter word, or in a number, makes another word and not a misspelling. */
const HAS_SPELLINGS = /^\p{L}{3,}$/u;
const NEEDS_NO_QUOTES = /^(?!(?:and|or|not|but|andnot|adj|xor)$)\p{L}+$/u;

export function placedPhrases(query: string): PlacedPhrase[] {
  // It refuses what is no query.
  parseQuery(query);
  const brackets: (Field | undefined)[] = [];
  return readTokens(query).flatMap((token, at, tokens) => {
    const previous = at > 0 ? tokens[at - 1] : undefined;
    const field = previous?.type === 'field' ? previous.field : brackets.at(-1);
    if (token.type === '(') brackets.push(field);
    if (token.type === ')') brackets.pop();
    if (token.type !== 'pattern' || token.pattern.type !== 'phrase') return [];
    return { start: token.start, end: token.end, phrase: token.pattern, field };
  });
}

/** The wildcards, and the words that may have other spellings. Pasted text has no operators to list them with. */
export function expandableWords(query: string): ExpandableWord[] {
  if (isPasted(query)) return [];
  return placedPhrases(query)
    .filter(({ field, phrase }) => !takesValue(field) && !phrase.text.includes('@'))
    .flatMap((placed) => placed.phrase.terms.map((term, at) => ({ ...placed, at, term })))
    .filter(({ term }) => !isLiteral(term) || HAS_SPELLINGS.test(term));
}

/** The spans are in order, and do not overlap. */
export function replaceSpans(text: string, replacements: (Span & { text: string })[]): string {
  return replacements.reduceRight(
    (whole, { start, end, text: piece }) => whole.slice(0, start) + piece + whole.slice(end),
    text,
  );
}

function writeAlternatives(choices: string[][]): string {
  if (choices.reduce((product, { length }) => product * length, 1) > MAX_QUERY_CHARACTERS)
    throw new SkeinError('limit', 'Those words make too many different phrases; tick fewer.');
  const phrases = choices
    .reduce((starts, words) => starts.flatMap((start) => words.map((word) => `${start} ${word}`)))
    .map((phrase) => (NEEDS_NO_QUOTES.test(phrase) ? phrase : `"${phrase}"`));
  return phrases.length === 1 ? phrases[0] : `(${phrases.join(' OR ')})`;
}

/** `chosen` has, by their places in `expandableWords(query)`, the words to put in place of some. */
export function withChosenWords(query: string, chosen: ReadonlyMap<number, string[]>): string {
  const changed = expandableWords(query).flatMap((word, place) => {
    const words = chosen.get(place);
    if (words?.length === 0) throw new SkeinError('usage', `Tick at least one word for “${word.term}”.`);
    return words ? { ...word, words } : [];
  });
  const replacements = [...Map.groupBy(changed, ({ start }) => start).values()].map((ofPhrase) => {
    const [{ start, end, phrase }] = ofPhrase;
    const choices = phrase.terms.map((term, at) => ofPhrase.find((word) => word.at === at)?.words ?? [term]);
    // A quotation may touch its neighbours, which a bare word would run into.
    const before = /[^\s(:\-–−]/.test(query.charAt(start - 1)) ? ' ' : '';
    const after = /[^\s)]/.test(query.charAt(end)) ? ' ' : '';
    return { start, end, text: before + writeAlternatives(choices) + after };
  });
  const rewritten = replaceSpans(query, replacements);
  // It may have grown too long.
  parseQuery(rewritten);
  return rewritten;
}

/** Whether the query finds the word as it stands: any of a wildcard's, but no other spelling of a plain word. */
export function isTickedAtFirst(term: string, word: string): boolean {
  return !isLiteral(term) || word === term;
}
