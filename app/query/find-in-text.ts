import type { Span } from '../protocol/documents.ts';
import { locate, sortedUnion } from './locate.ts';
import type { Pattern } from './tree.ts';
import { isLiteral, matcherOf } from './wildcards.ts';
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
