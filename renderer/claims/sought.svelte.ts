import type { Attachment } from 'svelte/attachments';
import type { Match } from '../../app/protocol/claims.ts';
import type { Span } from '../../app/protocol/documents.ts';

/** The passage of a chart that the reader was opened for. It lets go when the chart leaves the screen. */
class Sought {
  match = $state.raw<Match>();

  /** The reader's tab that holds it. */
  tabIn(document: number): string | undefined {
    if (this.match?.document !== document) return undefined;
    const { place } = this.match;
    return place.startsWith('claim') ? 'claims' : place === 'description' ? place : 'text';
  }

  /** Where it stands in this text, if that is the place that it came from. */
  spanIn(document: number, place: string, text: string): Span | undefined {
    if (this.match?.document !== document || this.match.place !== place) return undefined;
    const start = text.indexOf(this.match.passage);
    return start < 0 ? undefined : { start, end: start + this.match.passage.length };
  }
}

export const sought = new Sought();

export function scrollTo(span: Span | undefined): Attachment<HTMLElement> {
  return (element) => {
    if (!span) return undefined;
    const frame = requestAnimationFrame(() =>
      element.querySelector('mark')?.scrollIntoView({ block: 'center' }),
    );
    return () => cancelAnimationFrame(frame);
  };
}
