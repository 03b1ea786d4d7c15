import { formatPercent } from './format.ts';

/** In the usual bands for the bootstrap stability of clusters, by the percentage that is shown beside it. */
export function judgeStability(stability: number): string {
  const percent = Math.round(100 * stability);
  return percent >= 75 ? 'Stable' : percent >= 50 ? 'Fairly stable' : 'Unstable';
}

export function describeStability(stability: number | null): string {
  if (stability === null) return '';
  return `${judgeStability(stability)}: other starts agree ${formatPercent(stability)}`;
}
