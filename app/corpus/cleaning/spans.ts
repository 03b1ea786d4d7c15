import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import { isBlank, type RemovedKind } from './lines.ts';
import type { Shingled } from './shingles.ts';

/** For each word of a message, why it goes, if it does. */
export type Removals = (RemovedKind | undefined)[];

/** From words to characters. A span takes in the quote marks, numbers and rules between and around its words. */
export function toSpans({ lines, words, lineOf, scanner }: Shingled, removals: Removals): RemovedSpan[] {
  const spans: RemovedSpan[] = [];
  let open: RemovedSpan | undefined;
  const put = (kind: string | undefined, start: number, end: number): void => {
    if (!kind) open = undefined;
    else if (open?.kind === kind) open.end = end;
    else spans.push((open = { start, end, kind }));
  };
  for (let index = 0, at = 0, previous = lines[0]; index < lines.length; index++) {
    const line = lines[index];
    if (isBlank(line)) continue;
    const carriesOn = !previous.kind && previous.passage === line.passage;
    if (lineOf[at] !== index) put(line.kind ?? (carriesOn ? open?.kind : undefined), line.start, line.end);
    for (const first = at; lineOf[at] === index; at++) {
      const start = at === first ? line.start : scanner.starts[words[at]];
      put(removals[at], start, lineOf[at + 1] === index ? scanner.ends[words[at]] : line.end);
    }
    previous = line;
  }
  return spans;
}

/** The parts of a text that are left between its removed spans. */
export function keptSpans(length: number, removed: Span[]): Span[] {
  return [0, ...removed.map(({ end }) => end)]
    .map((start, index) => ({ start, end: removed.at(index)?.start ?? length }))
    .filter(({ start, end }) => start < end);
}
