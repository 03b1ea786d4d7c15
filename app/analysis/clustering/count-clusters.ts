import { total } from '../../numeric/dense.ts';
import { createRandom } from '../../numeric/random.ts';
import { findCommunities } from '../topics/communities.ts';
import type { ThreadTies } from '../topics/find.ts';
import { countLabels } from '../topics/labels.ts';

/** More cannot be taken in at a glance, and are left to the topics below. */
const MOST_CLUSTERS = 25;

/**
 * The effective number of the communities of similar texts: e to the entropy of their sizes, so that
 * a few stray texts count for little.
 */
export function countClusters({ ties, threads }: ThreadTies, seed: number): number {
  const communities = findCommunities(ties, 1, createRandom(seed));
  const tied = threads.filter((thread) => ties.offsets[thread + 1] > ties.offsets[thread]);
  const sizes = Float64Array.from(countLabels(tied.map((thread) => communities[thread])));
  const entropy = total(sizes.map((size) => size && (size / tied.length) * Math.log(tied.length / size)));
  const most = Math.min(MOST_CLUSTERS, Math.floor(Math.sqrt(threads.length)));
  return Math.max(Math.min(2, threads.length), Math.min(most, Math.round(Math.exp(entropy))));
}
