import type { Span } from '../../protocol/documents.ts';

export interface Clause extends Span {
  /** Counts the sentences and paragraphs of the text. */
  sentence: number;
}

/** The first group ends a sentence. A single line break may only be wrapping. */
const BOUNDARY = /((?<!\b(?:figs?|no|e\.g|i\.e|al|\p{L}))[.!?](?=\s)|。|\n\s*\n)|[;；，]|[:,](?!\d)/giu;
const LONGEST = 240;

/** The stretches between punctuation within `part`, without the space around them. A long one is cut between words. */
export function clausesOf(whole: string, part: Span): Clause[] {
  const text = whole.slice(part.start, part.end);
  const clauses: Clause[] = [];
  let [from, sentence] = [0, 0];
  const cutAt = (to: number): void => {
    while (from < to) {
      const space = to - from > LONGEST ? text.lastIndexOf(' ', from + LONGEST / 2) : -1;
      const end = space > from ? space : to;
      const piece = text.slice(from, end);
      const start = part.start + end - piece.trimStart().length;
      if (piece.trim() !== '') clauses.push({ start, end: start + piece.trim().length, sentence });
      from = end;
    }
  };
  for (const match of text.matchAll(BOUNDARY)) {
    cutAt(match.index + match[0].length);
    if (match[1]) sentence++;
  }
  cutAt(text.length);
  return clauses;
}
