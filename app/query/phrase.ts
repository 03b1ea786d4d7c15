// From a typed word or quotation to the terms that it asks for.

import type { Pattern, Phrase } from './tree.ts';
import { fold, INSIDE_WORD, LETTER, UNSPACED_WORD } from './words.ts';

export type Refuse = (problem: string) => never;

const TERM = new RegExp(`[${LETTER}*?!][${LETTER}${INSIDE_WORD}*?!]*~?|${UNSPACED_WORD}`, 'gv');

function readTerms(text: string, refuse: Refuse): string[] {
  const pieces = [...text.matchAll(TERM)];
  return pieces.flatMap(({ 0: piece, index }, at) => {
    const term = fold(piece).replace(/[*!]+/g, '*');
    if (/[*?].*~$/.test(term)) refuse('has both a wildcard and ~; use one of them.');
    if (/[^*?]/.test(term)) return term;
    const isLast = at === pieces.length - 1;
    const [before, after] = [text.charAt(index - 1), text.charAt(index + piece.length)];
    const standsAlone = (before + after).trim() === '';
    if (!piece.includes('*')) return piece.includes('!') || (isLast && standsAlone) ? [] : term;
    // Anything may come before or after a phrase as it is, so *.pdf needs no wildcard.
    if ((isLast || at === 0) && !standsAlone) return [];
    return refuse('has a * with no letters beside it, as calif* has.');
  });
}

/** Undefined where the text holds no word. */
export function readPhrase(text: string, refuse: Refuse): Phrase | undefined {
  const trimmed = text.trim().replace(/^\*@/, '@');
  const terms = readTerms(trimmed, refuse);
  return terms.length > 0 ? { type: 'phrase', terms, text: trimmed } : undefined;
}

/** Of `Ann Lund <ann@example.org>` or an archive's `ann at example.org`, the address says who is meant. */
export function readPerson(phrase: Phrase, refuse: Refuse): Phrase {
  const address = (/<([^<>]*@[^<>]*)>$/.exec(phrase.text)?.[1] ?? phrase.text)
    .replace(/^mailto:/i, '')
    .replace(/^(\S+) at (\S+\.\S+)$/, '$1@$2');
  return readPhrase(address, refuse) ?? phrase;
}

/** For a quoted sentence, whose final ? can be a question mark as well as a wildcard. */
export function readSentence(text: string, refuse: Refuse): Pattern | undefined {
  const withWildcard = readPhrase(text, refuse);
  const withoutMark = readPhrase(text.replace(/(?<!\?)\?+\s*$/, ''), refuse);
  if (!withWildcard || !withoutMark || withWildcard.terms.join() === withoutMark.terms.join())
    return withWildcard;
  return { type: 'any', parts: [withoutMark, withWildcard] };
}
