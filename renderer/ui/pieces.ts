import type { RemovedSpan, Span } from '../../app/protocol/documents.ts';

export interface Piece {
  text: string;
  matched: boolean;
  removedAs: string | undefined;
}

/** Finds the span that covers an offset. The offsets asked for must ascend. */
function walker<Kind extends Span>(spans: Kind[]): (offset: number) => Kind | undefined {
  const sorted = spans.toSorted((one, other) => one.start - other.start);
  let index = 0;
  return (offset) => {
    while (index < sorted.length && sorted[index].end <= offset) index++;
    const span = sorted.at(index);
    return span && span.start <= offset ? span : undefined;
  };
}

/** Cuts a text wherever a span starts or ends. The pieces join to the whole text. */
export function toPieces(text: string, matches: Span[], removed: RemovedSpan[]): Piece[] {
  const edges = [...matches, ...removed].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges])].filter((cut) => cut < text.length).sort((a, b) => a - b);
  const matchAt = walker(matches);
  const removalAt = walker(removed);
  return cuts.map((cut, index) => ({
    text: text.slice(cut, cuts.at(index + 1)),
    matched: matchAt(cut) !== undefined,
    removedAs: removalAt(cut)?.kind,
  }));
}
