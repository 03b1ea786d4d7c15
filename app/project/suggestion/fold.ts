import type { Unit } from '../../protocol/families.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

/**
 * Returns what zeroes, in place, all but the best score of each patent family. That gives, by the row which stays, the
 * rows that lost a score, best first.
 */
export function familyFolder(
  { project, rowOf }: SuggestionIndex,
  unit: Unit,
): (scores: Float32Array) => Map<number, number[]> {
  const patents = unit === 'family' ? [...readFamilyOfPatents(project)] : [];
  const families = [...Map.groupBy(patents, ([, { id }]) => id).values()].map((members) =>
    members.map(([document]) => rowOf(document)).filter((row) => row >= 0),
  );
  return (scores) => {
    const folded = new Map<number, number[]>();
    for (const rows of families) {
      const [best, ...others] = rows
        .filter((row) => scores[row] > 0)
        .sort((a, b) => scores[b] - scores[a] || a - b);
      if (others.length > 0) folded.set(best, others);
      for (const row of others) scores[row] = 0;
    }
    return folded;
  };
}
