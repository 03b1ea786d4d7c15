import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import { mergeSpans } from '../../query/spans.ts';
import { readLayout } from './layout.ts';
import { keptSpans } from './spans.ts';

/** The models do without these, but the sender did write them. */
const WRITTEN = new Set(['greeting', 'repeated']);

/** What a message's sender wrote, ascending and apart. Cleaning alone would keep a quotation whose source is missing. */
export function ownSpans(text: string, removed: RemovedSpan[]): Span[] {
  const others: Span[] = [
    ...readLayout(text).filter(({ quoted, kind }) => quoted || kind !== undefined),
    ...removed.filter(({ kind }) => !WRITTEN.has(kind)),
  ];
  return keptSpans(text.length, mergeSpans(others));
}

/** What a message quotes or forwards, ascending and apart. */
export function quotedSpans(text: string, removed: RemovedSpan[]): Span[] {
  return mergeSpans([
    ...readLayout(text).filter(({ quoted, kind }) => quoted || kind === 'header'),
    ...removed.filter(({ kind }) => kind === 'quote'),
  ]);
}
