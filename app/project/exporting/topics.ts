import type { AllCleared } from '../../export/gate.ts';
import type { Topic } from '../../protocol/topics.ts';
import { listTopics } from '../topics/handlers.ts';
import { exportedClusters, keywordsFoundIn } from './clusters.ts';
import type { Exporting } from './scope.ts';

export type ExportedTopic = AllCleared<Omit<Topic, 'count'> & { cluster: number }>;

/** The nodes that hold documents of the scope, as those documents show them. Each follows its parent. */
export function exportedTopics(exporting: Exporting): ExportedTopic[] {
  const { project, filter, gate } = exporting;
  const clusters = new Map(exportedClusters(exporting).map((cluster) => [cluster.id, cluster]));
  let cluster = 0;
  return listTopics(project, filter).flatMap(({ id, parent, name, keywords, size, count }) => {
    if (parent === null) cluster = id;
    if (count === 0) return [];
    const place = { id, parent, cluster, size: count };
    const own = clusters.get(id);
    if (own) return { ...place, name: own.name, keywords: own.keywords.map(({ word }) => word) };
    const nameParts = name.split(', ');
    const candidates = [...new Set([...nameParts, ...keywords])].map((word) => ({ word, weight: 0 }));
    const found =
      count < size
        ? keywordsFoundIn(project, { run: filter.run, all: [filter, { topic: id }] }, candidates)
        : candidates;
    const shown = found.flatMap(({ word }) => gate.keyword(cluster, word) ?? []);
    return {
      ...place,
      name: gate.own(shown.slice(0, nameParts.length).join(', ') || `Topic ${id}`),
      keywords: shown.filter((word) => keywords.includes(word)),
    };
  });
}
