import type { AllCleared } from '../../export/gate.ts';
import type { Topic } from '../../protocol/topics.ts';
import { requireRun } from '../../store/analyses/resolve.ts';
import { documentReader } from '../../store/documents/documents.ts';
import { nodeByDocument } from '../../store/topics/topics.ts';
import { findDocuments } from '../search/selection.ts';
import { listTopics } from '../topics/handlers.ts';
import { type ExportedCluster, exportedClusters } from './clusters.ts';
import { clearNode, deleteFound, quotedBy } from './names.ts';
import type { Exporting } from './scope.ts';

/** A cluster's `level` is 1. */
export type ExportedTopic = AllCleared<Omit<Topic, 'count' | 'named'> & { cluster: number; level: number }>;

/** By node: the ids from its cluster down to itself. */
function pathsOf(topics: Topic[]): Map<number, number[]> {
  const paths = new Map<number, number[]>();
  for (const { id, parent } of topics) paths.set(id, [...(paths.get(parent ?? -1) ?? []), id]);
  return paths;
}

/**
 * By node: the keywords that none of its documents in the scope holds, which would tell what the others say.
 * A document is read at most once, and only while a node above it still lacks a keyword.
 */
function findMissingKeywords(
  { project, filter }: Exporting,
  topics: Topic[],
  paths: Map<number, number[]>,
): Map<number, Set<string>> {
  const missing = new Map(topics.map((topic) => [topic.id, quotedBy(topic)]));
  if (missing.size === 0) return missing;
  const finest = nodeByDocument(project, requireRun(project, filter));
  const read = documentReader(project, filter);
  for (const document of findDocuments(project, filter)) {
    const lacking = (paths.get(finest[document]) ?? [])
      .flatMap((id) => missing.get(id) ?? [])
      .filter(({ size }) => size > 0);
    if (lacking.length > 0) deleteFound(lacking, read(document));
  }
  return missing;
}

/** The nodes that hold documents of the scope, as those documents show them. Each follows its parent. */
export function exportedTopics(
  exporting: Exporting,
  clusters: ExportedCluster[] = exportedClusters(exporting),
  depth = Infinity,
): ExportedTopic[] {
  const { project, filter, gate } = exporting;
  const all = listTopics(project, filter);
  const paths = pathsOf(all);
  const topics = all.filter(({ id, count }) => count > 0 && (paths.get(id) ?? []).length <= depth);
  // By publications, since a family may be in the scope without the one that has a keyword.
  const shown = new Set(topics.map(({ id }) => id));
  const unfolded = filter.unit === 'family' ? listTopics(project, { ...filter, unit: 'publication' }) : all;
  const partial = unfolded.filter(
    ({ id, parent, count, size }) => shown.has(id) && parent !== null && count < size,
  );
  const missing = findMissingKeywords(exporting, partial, paths);
  return topics.flatMap((topic) => {
    const { id, parent, count } = topic;
    const path = paths.get(id) ?? [id];
    const place = {
      id,
      parent,
      cluster: path[0],
      level: path.length,
      size: count,
      new: topic.new,
      note: gate.note(path[0], topic.note),
    };
    if (parent === null)
      return clusters
        .filter((cluster) => cluster.id === id)
        .map((cluster) => ({
          ...place,
          name: cluster.name,
          keywords: cluster.keywords.map(({ word }) => word),
        }));
    const { name, keywords } = clearNode(gate, place.cluster, topic, missing.get(id));
    if (topic.named) return { ...place, name: gate.text({ cluster: place.cluster }, topic.name), keywords };
    return { ...place, name: name || gate.own(`Topic ${id}`), keywords };
  });
}
