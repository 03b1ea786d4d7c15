// How the words of attached files join those of their message.

import type { Dictionary } from './dictionary.ts';

/** A term, by one of its entries in the dictionary, and its weight. */
export type Weighted = [entry: number, weight: number];

/** A file's terms, strongest first, on the scale of tf-idf's 1 + ln tf. */
export interface FileTerms {
  entries: Int32Array;
  weights: Float32Array;
}

export interface AttachedTerms extends FileTerms {
  /** From 0 to 1: how much of a file's full weight this one has. */
  share: number;
}

/** Of a file, and of all that a message carries. The rest would only thicken the matrix. */
const MOST_TERMS = 200;
/** The files of a shorter message may weigh as much as this many distinct words. */
const LEAST_ALLOWANCE = 20;

function damp(count: number): number {
  return count > 1 ? 1 + Math.log(count) : count;
}

/** Of equals, the earlier stays. */
function strongest(weights: Iterable<Weighted>): Weighted[] {
  return [...weights].sort((first, second) => second[1] - first[1]).slice(0, MOST_TERMS);
}

function sumOfSquares(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value * value;
  return sum;
}

export function summariseFile(counts: Iterable<Weighted>): Weighted[] {
  return strongest(counts).map(([entry, count]) => [entry, damp(count)]);
}

/** What to add to a message's counts. Weight is squared length, and all its files together get at most the message's own. */
export function weighFiles(files: AttachedTerms[], ownCounts: number[], dictionary: Dictionary): Weighted[] {
  const allowance = Math.max(LEAST_ALLOWANCE, sumOfSquares(ownCounts.map(damp)));
  const byTerm = new Map<number, Weighted>();
  let largestShare = 0;
  for (const { entries, weights, share } of files) {
    if (entries.length === 0) continue;
    // A long file first comes down to the allowance, so that it leaves room for a short one beside it.
    const scale = Math.sqrt(share * Math.min(1, allowance / sumOfSquares(weights)));
    entries.forEach((entry, at) => {
      const joined = byTerm.get(dictionary.termOf(entry));
      if (joined) joined[1] += scale * weights[at];
      else byTerm.set(dictionary.termOf(entry), [entry, scale * weights[at]]);
    });
    largestShare = Math.max(largestShare, share);
  }
  const kept = strongest(byTerm.values());
  const weight = sumOfSquares(kept.map(([, value]) => value));
  const scale = Math.sqrt(Math.min(1, (largestShare * allowance) / weight));
  return kept.map(([entry, value]) => [entry, scale * value]);
}
