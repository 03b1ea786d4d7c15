import { parseDate, precisionOf } from '../../corpus/tables/dates.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import { UTC } from '../../wording/time-zone.ts';

/** A date that the analyst typed, spelt in any way that a table may spell it. */
export function readDay(text: string): number {
  const date = parseDate(text);
  if (date === null) throw new SkeinError('usage', `“${text}” is not a date; write it as 2001-12-31.`);
  return date;
}

/** One end of a range of dates. A time that names its own zone is that moment in any project. */
export function readLimit(end: 'since' | 'until', text: string): Filter {
  return { [end]: readDay(text), ...(precisionOf(text) === 'moment' && { timeZone: UTC }) };
}
