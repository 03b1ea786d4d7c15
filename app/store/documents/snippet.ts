import type { DocumentRow, Span } from '../../protocol/documents.ts';

const SNIPPET_LENGTH = 220;
const SNIPPET_LEAD = 50;

const tidy = (text: string): string => text.replace(/\s+/g, ' ');

/** One line of a text around the first of its matches, or else from its start. */
export function snippetOf(text: string, matches: Span[]): Pick<DocumentRow, 'snippet' | 'snippetMatches'> {
  const first = matches.at(0)?.start ?? 0;
  const from = Math.max(0, first - SNIPPET_LEAD);
  const end = from + 4 * SNIPPET_LENGTH;
  const lead = tidy(text.slice(from, first));
  let line = from > 0 ? `…${lead.replace(/^\S{0,20} /, '')}` : lead.trimStart();
  let at = first;
  const marks: Span[] = [];
  for (const match of matches.filter(({ start }) => start < end)) {
    line += tidy(text.slice(at, match.start));
    const start = line.length;
    line += tidy(text.slice(match.start, (at = match.end)));
    if (start < SNIPPET_LENGTH) marks.push({ start, end: Math.min(line.length, SNIPPET_LENGTH) });
  }
  line += tidy(text.slice(at, end));
  return { snippet: line.trimEnd().slice(0, SNIPPET_LENGTH).toWellFormed(), snippetMatches: marks };
}
