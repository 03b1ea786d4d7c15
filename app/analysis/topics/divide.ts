import { orderBySize } from '../clustering/arrange.ts';
import { type Clustering, type Data, entryCount, itemCount } from '../clustering/data.ts';
import type { Steps } from '../steps.ts';
import { findTopics, tieThreads, type TopicLabels } from './find.ts';
import { followLabels } from './follow.ts';

/** Clusters that part a smaller share of the documents from their topics are truer than the topics. */
const CUT_ACROSS = 1 / 3;

/** Finds topics within the clusters, unless those cut across them and `mayMove` lets them give way. */
export function* divideClusters(
  data: Data,
  clustering: Clustering,
  { threads, seed, mayMove }: { threads: Int32Array; seed: number; mayMove: boolean },
): Steps<{ clustering: Clustering; topics: TopicLabels }> {
  const ties = yield* tieThreads(data, threads);
  // Clusters that rest on citations are truer too. Each citation has two entries.
  if (mayMove && entryCount(data.citations) < itemCount(data)) {
    const topics = yield* findTopics(ties, seed);
    const followed = followLabels(data.text, clustering, topics.topics);
    const moved = followed.assigned.filter((cluster, row) => cluster !== clustering.assigned[row]);
    if (moved.length >= CUT_ACROSS * itemCount(data)) return { clustering: orderBySize(followed), topics };
  }
  return { clustering, topics: yield* findTopics(ties, seed, clustering.assigned) };
}
