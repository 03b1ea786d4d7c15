import { formatPercent } from '../ui/format.ts';

/** In the usual bands for the bootstrap stability of clusters: from 0.75 valid, below 0.5 dissolved. */
export function describeStability(stability: number | null): string {
  if (stability === null) return '';
  const verdict = stability >= 0.75 ? 'Stable' : stability >= 0.5 ? 'Fairly stable' : 'Unstable';
  return `${verdict}: other seeds agree ${formatPercent(stability)}`;
}
