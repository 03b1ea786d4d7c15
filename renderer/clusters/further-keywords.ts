import type { ClusterView } from '../../app/protocol/clusters.ts';
import { keywordsBeyond } from '../../app/wording/further-keywords.ts';

/** Those that the cluster's name does not already show. */
export function furtherKeywords({ name, keywords }: ClusterView): string[] {
  return keywordsBeyond(
    name,
    keywords.map(({ word }) => word),
  );
}
