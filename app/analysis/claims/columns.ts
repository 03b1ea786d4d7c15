import { MAX_COLUMNS } from '../../protocol/claims.ts';
import { bestCover } from '../../requests/claims/coverage.ts';

export interface Candidate {
  /** Its family or thread. */
  group: number;
  /** By element; 0 for nothing close. */
  scores: number[];
}

/** How many columns go to the best documents for the whole claim, and how many of those are tried in combinations. */
const LEADING = { shown: 4, tried: 20 };
/** A document gets a column for one element alone if its passage is better by this much than all in the chart. */
const LEAD = 0.15;

/** From candidates that are best first; those that cover the most elements, and most closely, lead. A family has one column, unless another member adds to it. */
export function chooseColumns<Item extends Candidate>(candidates: Item[]): Item[] {
  const families = [...Map.groupBy(candidates, ({ group }) => group).values()].map(([best]) => best);
  const leaders = (candidates.at(0)?.scores ?? []).map((_, at) =>
    candidates.reduce((best, other) => (other.scores[at] > best.scores[at] ? other : best)),
  );
  const chosen = new Set(families.slice(0, LEADING.shown));
  const tried = [...new Set([...families.slice(0, LEADING.tried), ...leaders])];
  const strengths = tried.map(({ scores }) => scores);
  let covered = 0;
  for (const size of [1, 2, 3]) {
    const cover = bestCover(strengths, size).map((row) => tried[row]);
    const count = leaders.filter((_, at) => cover.some(({ scores }) => scores[at] > 0)).length;
    if (count > covered) for (const candidate of cover) chosen.add(candidate);
    covered = count;
  }
  const leadAt = (at: number): number =>
    leaders[at].scores[at] - Math.max(...[...chosen].map(({ scores }) => scores[at]));
  for (const at of [...leaders.keys()].sort((first, second) => leadAt(second) - leadAt(first)))
    if (chosen.size < MAX_COLUMNS && leadAt(at) >= LEAD) chosen.add(leaders[at]);
  const countOf = ({ scores }: Item): number => scores.filter((score) => score > 0).length;
  const totalOf = ({ scores }: Item): number => scores.reduce((sum, score) => sum + score, 0);
  return candidates
    .filter((candidate) => chosen.has(candidate))
    .sort((first, second) => countOf(second) - countOf(first) || totalOf(second) - totalOf(first));
}
