import type { ClusterView } from '../../app/protocol/clusters.ts';

/** Those that the cluster's name does not already show. */
export function furtherKeywords({ name, keywords }: ClusterView): string[] {
  const inName = name.split(', ');
  return keywords.map(({ word }) => word).filter((word) => !inName.includes(word));
}
