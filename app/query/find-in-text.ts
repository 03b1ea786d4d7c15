import type { Span } from '../protocol/documents.ts';
import { locate, sortedUnion } from './locate.ts';
import { type Pattern, phrasesOf } from './tree.ts';
import { isLiteral, matcherOf, prefixOf } from './wildcards.ts';
import { fold, WORD } from './words.ts';

/** The words of a text, and for each whether it begins inside one of `spans`, which are ascending and apart. */
function scanWords(text: string, spans?: Span[]): { word: string; start: number; inside: boolean }[] {
  let next = 0;
  return Array.from(text.matchAll(WORD), ({ 0: word, index: start }) => {
    while (spans && next < spans.length && spans[next].end <= start) next++;
    return { word, start, inside: !spans || (next < spans.length && spans[next].start <= start) };
  });
}

/** Where the patterns stand in one text or, if given, in those spans of it. They may overlap. */
export function findInText(text: string, patterns: Pattern[], within?: Span[]): Span[] {
  if (patterns.length === 0) return [];
  const words = scanWords(text, within);
  const places = Map.groupBy(
    words.keys().filter((at) => words[at].inside),
    (at) => fold(words[at].word),
  );
  const placesOf = (term: string): Float64Array => {
    const fitting = isLiteral(term) ? [term] : [...places.keys().filter(matcherOf(term))];
    return sortedUnion(fitting.map((word) => Float64Array.from(places.get(word) ?? [])));
  };
  return locate({ type: 'any', parts: patterns }, placesOf).flatMap(({ starts, length }) =>
    Array.from(starts, (first) => {
      const last = words[first + length - 1];
      return { start: words[first].start, end: last.start + last.word.length };
    }),
  );
}

/** Some 4,000 characters, and the rest of the last word. */
const BLOCK = /.{1,4000}\S*/gsu;

/** Some early places of patterns that are known to stand in a long text, without taking all of it apart. */
export function findEarlyInText(text: string, patterns: Pattern[]): Span[] {
  const prefixes = patterns.flatMap(phrasesOf).map(({ terms }) => prefixOf(terms[0]));
  for (const { 0: block, index } of text.matchAll(BLOCK)) {
    const folded = fold(block);
    const found = prefixes.some((prefix) => folded.includes(prefix)) ? findInText(block, patterns) : [];
    if (found.length > 0) return found.map(({ start, end }) => ({ start: index + start, end: index + end }));
  }
  // They run from one block into the next.
  return findInText(text, patterns);
}
