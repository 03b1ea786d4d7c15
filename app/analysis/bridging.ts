/** One document may be in a cluster by chance, so it ties nobody to it. */
export const LEAST_DOCUMENTS = 2;
/** Someone bridges clusters with at least this weight of documents outside their main one, and this share. */
const LEAST_WEIGHT = 2;
const LEAST_SHARE = 1 / 3;

/** A person's documents in one cluster. */
export interface Involvement {
  documents: number;
  /** The sum of their `documentWeight`. */
  weight: number;
}

/** Being one of hundreds on a circular says little about a person. */
export function documentWeight(people: number): number {
  return Math.min(1, 2 / Math.sqrt(people));
}

/**
 * The involvements that a person bridges, the heaviest first, or undefined for someone who keeps to one cluster.
 * The score is the entropy of their spread, times the logarithm of what lies outside the main cluster.
 */
export function bridgeOf<Held extends Involvement>(
  held: Iterable<Held>,
): { involvements: Held[]; score: number } | undefined {
  const involvements = [...held]
    .filter(({ documents }) => documents >= LEAST_DOCUMENTS)
    .sort((first, second) => second.weight - first.weight);
  if (involvements.length < 2) return undefined;
  const total = involvements.reduce((sum, { weight }) => sum + weight, 0);
  const elsewhere = total - involvements[0].weight;
  if (elsewhere < Math.max(LEAST_WEIGHT, LEAST_SHARE * total)) return undefined;
  const entropy = involvements.reduce(
    (sum, { weight }) => sum - (weight / total) * Math.log(weight / total),
    0,
  );
  return { involvements, score: entropy * Math.log1p(elsewhere) };
}
