import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import { isBlank } from './lines.ts';
import type { Shingled } from './shingles.ts';

/** For each word of a message, why it goes: a `Removal`, or 0 where it stays. */
export type Removals = Uint8Array;

export const Removal = {
  quote: 1,
  greeting: 2,
  signature: 3,
  footer: 4,
  disclaimer: 5,
  repeated: 6,
} as const;
const KINDS = [undefined, ...Object.keys(Removal)];

/** From words to characters. A span takes in the quote marks, numbers and rules between and around its words. */
export function toSpans({ lines, words, lineOf, scanner }: Shingled, removals: Removals): RemovedSpan[] {
  const spans: RemovedSpan[] = [];
  const count = words.length;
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
    const first = at;
    while (at < count && lineOf[at] === index) at++;
    if (at === first) put(line.kind ?? (carriesOn ? open?.kind : undefined), line.start, line.end);
    for (let from = first, to = first; from < at; from = to) {
      while (to < at && removals[to] === removals[from]) to++;
      const start = from === first ? line.start : scanner.starts[words[from]];
      put(KINDS[removals[from]], start, to < at ? scanner.ends[words[to - 1]] : line.end);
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
