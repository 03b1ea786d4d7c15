import type { CountedTerm, HitReport, RefusedTerm } from '../protocol/searches.ts';
import { formatCount } from './format.ts';

export function describeHitScope({ description, documents, setAside }: HitReport['scope']): string {
  const aside = setAside > 0 ? ` Set aside, and left out: ${formatCount(setAside)} more.` : '';
  return `Searched ${formatCount(documents, 'document')} (${description}).${aside}`;
}

/** Empty for most. */
export function noteOnTerm(term: CountedTerm | RefusedTerm): string {
  if ('error' in term) return `Line ${term.line} was not searched. ${term.error}`;
  return term.repeats === undefined ? '' : `Line ${term.line} repeats line ${term.repeats}.`;
}

export function nameOfTotal({ terms }: HitReport): string {
  const refused = terms.filter((term) => 'error' in term).length;
  return refused > 0 ? `Total, without ${formatCount(refused, 'line')} not searched` : 'Total';
}
