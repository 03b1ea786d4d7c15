import type { ChartColumn, ClaimChart, Combination, Match } from '../../protocol/claims.ts';

/** A rejected cell covers nothing, and an accepted one covers its element in full. */
export function strengthOf(cell: Pick<Match, 'score' | 'decision'> | null): number {
  if (!cell || cell.decision === 'rejected') return 0;
  return cell.decision === 'accepted' ? 1 : cell.score;
}

/**
 * The positions of the `size` rows that together cover the most elements, and of those the most strongly.
 * Every choice is tried, and the earliest wins a tie.
 */
export function bestCover(strengths: number[][], size: number): number[] {
  let best = { rows: [] as number[], worth: 0 };
  const extend = (rows: number[], reached: number[]): void => {
    if (rows.length === size) {
      const worth = reached.reduce(
        (sum, strength) => sum + (strength > 0 ? reached.length + strength : 0),
        0,
      );
      if (worth > best.worth) best = { rows, worth };
      return;
    }
    for (let row = (rows.at(-1) ?? -1) + 1; row < strengths.length; row++)
      extend(
        [...rows, row],
        strengths[row].map((strength, at) => Math.max(strength, reached.at(at) ?? 0)),
      );
  };
  extend([], []);
  return best.rows;
}

export function coverageOf({ elements }: Pick<ClaimChart, 'elements'>, columns: ChartColumn[]): Combination {
  const numbers = elements.flatMap(({ searched }, at) => (searched ? at + 1 : []));
  const covered = numbers.filter((number) => columns.some(({ cells }) => strengthOf(cells[number - 1]) > 0));
  return {
    ids: columns.map(({ id }) => id),
    covered,
    missing: numbers.filter((number) => !covered.includes(number)),
  };
}

/** The best column, pair and three, each only if it covers more elements than the one before. */
export function combinationsOf(chart: Pick<ClaimChart, 'elements' | 'columns'>): Combination[] {
  const strengths = chart.columns.map(({ cells }) => cells.map(strengthOf));
  const best = [1, 2, 3].map((size) =>
    coverageOf(
      chart,
      bestCover(strengths, size).map((row) => chart.columns[row]),
    ),
  );
  return best.filter(({ covered }, at) => covered.length > (at > 0 ? best[at - 1].covered.length : 0));
}
