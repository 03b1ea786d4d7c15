import { largest } from '../../numeric/dense.ts';
import { orderBySize } from '../clustering/arrange.ts';
import {
  type Clustering,
  clusterSizes,
  type Data,
  entryCount,
  itemCount,
  type Settings,
} from '../clustering/data.ts';
import { halveCluster } from '../clustering/steering.ts';
import type { Steps } from '../steps.ts';
import { findTopics, type ThreadTies, tieThreads, type TopicLabels } from './find.ts';
import { followLabels } from './follow.ts';
import { tieByKeyTerms } from './key-terms.ts';

/** Clusters that part a smaller share of the documents from their topics are truer than the topics. */
const CUT_ACROSS = 1 / 3;
/** A cluster of over this many times the mean size is a catch-all. */
const CATCH_ALL = 3;
const MOST_SPLITS = 5;

interface Options {
  threads: Int32Array;
  ties?: ThreadTies;
  /** Those of the clusters' fit. */
  settings: Settings;
  mayMove: boolean;
}

/** Finds topics within the clusters. With `mayMove`, those give way where they cut across topics or hold too much. */
export function* divideClusters(
  data: Data,
  clustering: Clustering,
  { threads, ties, settings, mayMove }: Options,
): Steps<{ clustering: Clustering; topics: TopicLabels }> {
  ties ??= yield* tieThreads(data, threads);
  // Clusters that rest on citations are truer too. Each citation has two entries.
  if (mayMove && entryCount(data.citations) < itemCount(data)) {
    const topics = yield* findTopics(yield* tieByKeyTerms(ties), settings.seed);
    const followed = followLabels(data.text, clustering, topics.topics);
    const moved = followed.assigned.filter((cluster, row) => cluster !== clustering.assigned[row]);
    if (moved.length >= CUT_ACROSS * itemCount(data))
      return { clustering: yield* splitCatchAlls(data, followed, settings, topics.topics), topics };
  }
  if (mayMove) clustering = yield* splitCatchAlls(data, clustering, settings);
  return { clustering, topics: yield* findTopics(ties, settings.seed, clustering.assigned) };
}

/** Largest first. The documents of each of `topics` stay together. */
export function* splitCatchAlls(
  data: Data,
  clustering: Clustering,
  settings: Settings,
  topics?: Int32Array,
): Steps<Clustering> {
  const limit = (CATCH_ALL * itemCount(data)) / clustering.H.columns;
  clustering = orderBySize(clustering);
  for (let splits = 0; splits < MOST_SPLITS; splits++) {
    const k = clustering.H.columns;
    if (k === 0 || largest(clusterSizes(clustering.assigned, k)) <= limit) break;
    const halved = yield* halveCluster(data, clustering, 0, settings);
    if (!halved) break;
    // A half is no more stable than the whole.
    const [whole] = clustering.stability;
    const stability = halved.stability.map((own, cluster) =>
      cluster === 0 || cluster === k ? own && whole && Math.min(own, whole) : own,
    );
    const split = { ...halved, stability, details: clustering.details };
    const settled = orderBySize(topics ? followLabels(data.text, split, topics) : split);
    if (settled.H.columns <= k) break;
    clustering = settled;
  }
  return clustering;
}
