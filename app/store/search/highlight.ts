import type { Span } from '../../protocol/documents.ts';
import type { Phrase } from './query.ts';
import { fold, WORD } from './words.ts';

const SNIPPET_LENGTH = 220;
const SNIPPET_LEAD = 50;

/** Where the phrases stand in the text, ascending and apart. The index keeps no text, so it cannot say. */
export function findMatches(text: string, phrases: Phrase[], limit = Infinity): Span[] {
  if (phrases.length === 0) return [];
  const folded = phrases.map(({ words, prefix }) => ({ words: words.map(fold), prefix }));
  const longest = Math.max(...folded.map(({ words }) => words.length));
  const recent: { word: string; start: number }[] = [];
  const spans: Span[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (recent.push({ word: fold(word), start: index }) > longest) recent.shift();
    for (const phrase of folded) {
      const tail = recent.slice(-phrase.words.length);
      if (spells(tail, phrase)) addSpan(spans, { start: tail[0].start, end: index + word.length });
    }
    if (spans.length >= limit) break;
  }
  return spans;
}

function spells(found: { word: string }[], { words, prefix }: Phrase): boolean {
  const last = words.length - 1;
  return (
    found.length === words.length &&
    found.every(({ word }, at) => (prefix && at === last ? word.startsWith(words[at]) : word === words[at]))
  );
}

function addSpan(spans: Span[], { start, end }: Span): void {
  const overlapped = spans.splice(spans.findLastIndex((span) => span.end <= start) + 1);
  spans.push({ start: Math.min(start, overlapped.at(0)?.start ?? start), end });
}

/** One line around the first match, or else from the start of `opening`. */
export function snippetOf(
  text: string,
  opening: string,
  phrases: Phrase[],
): { snippet: string; snippetMatches: Span[] } {
  const first = findMatches(text, phrases, 1).at(0);
  const from = Math.max(0, (first?.start ?? 0) - SNIPPET_LEAD);
  const excerpt = (first ? text : opening).slice(from, from + 4 * SNIPPET_LENGTH).replace(/\s+/g, ' ');
  const line = from > 0 ? `…${excerpt.replace(/^\S{1,20} /, '')}` : excerpt.trim();
  const snippet = line.slice(0, SNIPPET_LENGTH).toWellFormed();
  return { snippet, snippetMatches: findMatches(snippet, phrases) };
}
