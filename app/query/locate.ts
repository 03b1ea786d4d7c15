// Finds where a pattern stands, from where its terms stand. A place is a word's number, in one text or in a whole index.

import type { Gap, Pattern, Phrase, Proximity } from './tree.ts';

/** The places of the words that fit a term, ascending. */
export type PlacesOf = (term: string) => Float64Array;

/** Stretches of `length` words. */
export interface Occurrences {
  /** Ascending. */
  starts: Float64Array;
  length: number;
}

/** A proximity stands wherever one of the words or phrases that make it true does. */
export function locate(pattern: Pattern, placesOf: PlacesOf): Occurrences[] {
  if (pattern.type === 'phrase') return [locatePhrase(pattern, placesOf)];
  const parts = pattern.parts.map((part) => locate(part, placesOf));
  return unite(pattern.type === 'any' ? parts : keepLinked(parts, pattern));
}

export function sortedUnion(lists: Float64Array[]): Float64Array {
  if (lists.length === 1) return lists[0];
  const all = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, list) => (all.set(list, at), at + list.length), 0);
  return all.sort();
}

function locatePhrase({ terms }: Phrase, placesOf: PlacesOf): Occurrences {
  let starts = placesOf(terms[0]);
  for (let at = 1; at < terms.length && starts.length > 0; at++) {
    const places = placesOf(terms[at]);
    starts = starts.filter((start) => hasBetween(places, start + at, start + at));
  }
  return { starts, length: terms.length };
}

/** One list for each length, so that a bracket of a hundred words costs no more to compare than one word. */
function unite(parts: Occurrences[][]): Occurrences[] {
  return Array.from(
    Map.groupBy(parts.flat(), ({ length }) => length),
    ([length, lists]) => ({ length, starts: sortedUnion(lists.map(({ starts }) => starts)) }),
  );
}

/** A pass each way leaves exactly what is part of a whole chain. */
function keepLinked(parts: Occurrences[][], { gaps }: Proximity): Occurrences[][] {
  const kept = [...parts];
  gaps.forEach((gap, at) => (kept[at + 1] = keepNear(kept[at + 1], kept[at], gap, 'before')));
  for (let at = gaps.length - 1; at >= 0; at--)
    kept[at] = keepNear(kept[at], kept[at + 1], gaps[at], 'after');
  return kept;
}

function keepNear(
  candidates: Occurrences[],
  partners: Occurrences[],
  { distance, ordered }: Gap,
  side: 'before' | 'after',
): Occurrences[] {
  const [looksBefore, looksAfter] = [!ordered || side === 'before', !ordered || side === 'after'];
  return candidates.map(({ starts, length }) => ({
    length,
    starts: starts.filter((start) =>
      partners.some((partner) => {
        const [justBefore, justAfter] = [start - partner.length, start + length];
        return (
          (looksAfter && hasBetween(partner.starts, justAfter, justAfter + distance - 1)) ||
          (looksBefore && hasBetween(partner.starts, justBefore - distance + 1, justBefore))
        );
      }),
    ),
  }));
}

/** Both ends are included. */
function hasBetween(sorted: Float64Array, least: number, most: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low < sorted.length && sorted[low] <= most;
}
