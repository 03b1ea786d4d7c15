import type { Field } from './fields.ts';

/** One word, or several in a row. */
export interface Phrase {
  type: 'phrase';
  /** Never empty. See wildcards.ts. */
  terms: string[];
  /** As it was typed. Addresses, domains, classes and patent numbers are more than their words. */
  text: string;
}

export interface Gap {
  /** Neighbouring words are 1 apart. */
  distance: number;
  ordered: boolean;
}

/** A chain in which `gaps[n]` holds between `parts[n]` and `parts[n + 1]`. */
export interface Proximity {
  type: 'proximity';
  parts: Pattern[];
  gaps: Gap[];
}

/** What stands at a place in a text, as opposed to being true of a whole document. */
export type Pattern = Phrase | Proximity | { type: 'any'; parts: Pattern[] };

/** A pattern in one field or, with none, anywhere. */
export interface Match {
  type: 'match';
  field?: Field;
  pattern: Pattern;
}

export type Query = Match | { type: 'and' | 'or'; parts: Query[] } | { type: 'not'; part: Query };

export function phrasesOf(pattern: Pattern): Phrase[] {
  return pattern.type === 'phrase' ? [pattern] : pattern.parts.flatMap(phrasesOf);
}

export function matchesOf(query: Query): Match[] {
  if (query.type === 'match') return [query];
  return query.type === 'not' ? matchesOf(query.part) : query.parts.flatMap(matchesOf);
}

/** What a query looks for, without what it rules out. */
export function wantedBy(query: Query, negated = false): Match[] {
  if (query.type === 'match') return negated ? [] : [query];
  if (query.type === 'not') return wantedBy(query.part, !negated);
  return query.parts.flatMap((part) => wantedBy(part, negated));
}

/** Undefined is no field. */
export function patternsOf(matches: Match[], ...fields: (Field | undefined)[]): Pattern[] {
  return matches.filter(({ field }) => fields.includes(field)).map(({ pattern }) => pattern);
}
