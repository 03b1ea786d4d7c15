import { parseQuery } from './parse.ts';
import { matchesOf } from './tree.ts';

/** Such a query, like the filter of that name, misses documents whose predictions are hidden or not yet made. */
export function asksForPredictions(text = ''): boolean {
  const query = parseQuery(text);
  return query !== undefined && matchesOf(query).some(({ field }) => field === 'prediction');
}
