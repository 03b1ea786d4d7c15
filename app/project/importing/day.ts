import { parseDate } from '../../corpus/tables/dates.ts';
import { SkeinError } from '../../protocol/errors.ts';

/** A date that the analyst typed, spelt in any way that a table may spell it. */
export function readDay(text: string): number {
  const date = parseDate(text);
  if (date === null) throw new SkeinError('usage', `“${text}” is not a date; write it as 2001-12-31.`);
  return date;
}
