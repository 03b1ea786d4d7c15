import type { Span } from '../../app/protocol/documents.ts';

/** A stretch of a long text, short enough to lay out at once. */
export interface Part extends Span {
  /** From 0. A form feed ends a page. */
  page: number;
}

const LONGEST_PART = 20_000;

/** A part for each page, or several for a long one, cut after a line or a word where there is one. */
export function toParts(text: string): Part[] {
  const parts: Part[] = [];
  for (let [start, page] = [0, 0]; start < text.length;) {
    const ahead = text.slice(start, start + LONGEST_PART);
    const pageEnd = ahead.indexOf('\f') + 1;
    const end = start + (pageEnd || (start + ahead.length < text.length ? lastBreakIn(ahead) : ahead.length));
    parts.push({ start, end, page });
    if (pageEnd > 0) page++;
    start = end;
  }
  return parts;
}

function lastBreakIn(text: string): number {
  const breaks = ['\n', ' '].map((gap) => text.lastIndexOf(gap) + 1);
  return breaks.find((at) => at > text.length / 2) ?? text.length - Number(/[\ud800-\udbff]$/.test(text));
}

/** The spans that reach into a part, counted from its start. */
export function spansIn(spans: Span[], part: Span): Span[] {
  return spans
    .filter(({ start, end }) => end > part.start && start < part.end)
    .map(({ start, end }) => ({ start: Math.max(0, start - part.start), end: end - part.start }));
}
