// How the words of attached files join those of their message.

/** Term to weight. */
export type TermWeights = Map<number, number>;

/** A file's terms, strongest first, on the scale of tf-idf's 1 + ln tf. */
export interface FileTerms {
  terms: Int32Array;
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

function strongest(weights: TermWeights): [number, number][] {
  return [...weights].sort(([a, first], [b, second]) => second - first || a - b).slice(0, MOST_TERMS);
}

function sumOfSquares(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value * value;
  return sum;
}

export function summariseFile(counts: TermWeights): FileTerms {
  const kept = strongest(counts);
  return {
    terms: Int32Array.from(kept, ([term]) => term),
    weights: Float32Array.from(kept, ([, count]) => damp(count)),
  };
}

/** What to add to a message's counts. Weight is squared length, and all its files together get at most the message's own. */
export function weighFiles(files: AttachedTerms[], ownCounts: number[]): [term: number, count: number][] {
  const allowance = Math.max(LEAST_ALLOWANCE, sumOfSquares(ownCounts.map(damp)));
  const joined: TermWeights = new Map();
  let largestShare = 0;
  for (const { terms, weights, share } of files) {
    if (terms.length === 0) continue;
    // A long file first comes down to the allowance, so that it leaves room for a short one beside it.
    const scale = Math.sqrt(share * Math.min(1, allowance / sumOfSquares(weights)));
    terms.forEach((term, at) => joined.set(term, (joined.get(term) ?? 0) + scale * weights[at]));
    largestShare = Math.max(largestShare, share);
  }
  const kept = strongest(joined);
  const weight = sumOfSquares(kept.map(([, value]) => value));
  const scale = Math.sqrt(Math.min(1, (largestShare * allowance) / weight));
  return kept.map(([term, value]) => [term, scale * value]);
}
