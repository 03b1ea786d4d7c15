/** One document may be in a cluster by chance, so it ties nobody to it. */
const LEAST_DOCUMENTS = 2;
/** Someone bridges clusters with at least this weight of documents outside their main one, and this share. */
const LEAST_WEIGHT = 2;
const LEAST_SHARE = 1 / 3;

/** A person's documents in one cluster. */
export interface Stake {
  documents: number;
  /** The sum of their `documentWeight`. */
  weight: number;
}

/** Being one of hundreds on a circular says little about a person. */
export function documentWeight(people: number): number {
  return Math.min(1, 2 / Math.sqrt(people));
}

/**
 * The stakes that a person bridges, the heaviest first, or undefined for someone who keeps to one cluster.
 * The score is the entropy of their spread, times the logarithm of what lies outside the main cluster.
 */
export function bridgeOf<Held extends Stake>(
  held: Iterable<Held>,
): { stakes: Held[]; score: number } | undefined {
  const stakes = [...held]
    .filter(({ documents }) => documents >= LEAST_DOCUMENTS)
    .sort((first, second) => second.weight - first.weight);
  if (stakes.length < 2) return undefined;
  const total = stakes.reduce((sum, { weight }) => sum + weight, 0);
  const elsewhere = total - stakes[0].weight;
  if (elsewhere < Math.max(LEAST_WEIGHT, LEAST_SHARE * total)) return undefined;
  const entropy = stakes.reduce((sum, { weight }) => sum - (weight / total) * Math.log(weight / total), 0);
  return { stakes, score: entropy * Math.log1p(elsewhere) };
}
