import type { CitationDirection, GrowthRow, Landscape, Matrix, Years } from '../protocol/landscape.ts';
import { countIn } from './families.ts';
import { formatCount } from './format.ts';

export const DIRECTION_TITLES: Record<CitationDirection, string> = { cites: 'Cites', citedBy: 'Cited by' };

/** For a chart without rows. */
export const NOTHING_TO_SHOW = 'Nothing to show.';

export function describeTotal({ total, unit, publications, inferred }: Landscape<unknown>): string {
  if (unit === 'publication') return countIn(unit, total);
  const origin = inferred > 0 ? ` (${formatCount(inferred)} inferred)` : '';
  return `${countIn(unit, total)}${origin} in ${countIn('publication', publications)}`;
}

export function formatYears([first, last]: Years): string {
  return first === last ? `${first}` : `${first}–${last}`;
}

export function formatChange({ change }: Pick<GrowthRow, 'change'>): string {
  if (change === null) return 'from 0';
  const percent = Math.round(100 * Math.abs(change));
  return `${percent === 0 ? '' : change < 0 ? '−' : '+'}${formatCount(percent)}%`;
}

export function formatRatio(ratio: number): string {
  return `${ratio.toFixed(1)}×`;
}

export function topicNoun({ topicsFrom }: Pick<Landscape, 'topicsFrom'>): string {
  return topicsFrom === 'classes' ? 'Class' : 'Topic';
}

/** counts[row][column], with the empty cells. */
export function denseCounts({ rows, columns, cells }: Matrix<unknown>): number[][] {
  const byRow = Map.groupBy(cells, ({ row }) => row);
  return rows.map((row) =>
    columns.map(({ id }) => byRow.get(row.id)?.find(({ column }) => column === id)?.count ?? 0),
  );
}
