import type { Span } from '../protocol/documents.ts';
import { SkeinError } from '../protocol/errors.ts';

const SHOWN_CHARACTERS = 30;

/** A query that the grammar does not know, and the place in it. */
export class QueryError extends SkeinError {
  readonly query: string;
  readonly place: Span;

  /** `problem` goes on from the quoted piece of the query. */
  constructor(query: string, { start, end }: Span, problem: string) {
    const piece = query.slice(start, Math.min(end, start + SHOWN_CHARACTERS)).toWellFormed();
    super('usage', `“${piece}” at character ${start + 1} of the search ${problem}`);
    this.query = query;
    this.place = { start, end };
  }
}
