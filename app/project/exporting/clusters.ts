import type { AllCleared } from '../../export/gate.ts';
import type { ClusterView } from '../../protocol/clusters.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Project } from '../../store/project.ts';
import { viewRun } from '../clusters/runs.ts';
import { clearNode, deleteFound, quotedBy } from './names.ts';
import { clusterSizes, eachDocument, type Exporting } from './scope.ts';
import { listTopics } from '../topics/handlers.ts';

export type ExportedCluster = AllCleared<
  Pick<ClusterView, 'id' | 'name' | 'note' | 'size' | 'new' | 'keywords' | 'stability' | 'bulk'>
>;

/** Those that none of the filter's documents holds, which would tell what the others say. */
function findMissing(project: Project, filter: Filter, missing: Set<string>): Set<string> {
  for (const document of eachDocument(project, filter)) {
    deleteFound([missing], document);
    if (missing.size === 0) break;
  }
  return missing;
}

/** The clusters that hold documents of the scope, as those documents show them. */
export function exportedClusters(
  { project, filter, gate }: Exporting,
  mostKeywords = Infinity,
): ExportedCluster[] {
  const sizes = clusterSizes(project, filter);
  const run = viewRun(project, filter.run);
  const added = new Map(
    run.new.placed > 0 ? listTopics(project, filter).map((node) => [node.id, node.new]) : [],
  );
  return run.clusters
    .filter(({ id }) => gate.covers({ cluster: id }))
    .map((cluster) => {
      const { id, stability, bulk } = cluster;
      const size = sizes.get(id) ?? 0;
      const node = {
        name: cluster.named ? '' : cluster.name,
        keywords: cluster.keywords.map(({ word }) => word),
      };
      const missing =
        size < cluster.size ? findMissing(project, { ...filter, clusters: [id] }, quotedBy(node)) : undefined;
      const shown = clearNode(gate, id, node, missing, mostKeywords);
      const keywords = shown.keywords.map((word) => ({
        word,
        weight: cluster.keywords[node.keywords.indexOf(word)].weight,
      }));
      const name = cluster.named
        ? gate.text({ cluster: id }, cluster.name)
        : shown.name || gate.own(`Cluster ${id}`);
      return {
        id,
        size,
        new: added.get(id) ?? 0,
        stability,
        bulk,
        keywords,
        name,
        note: gate.note(id, cluster.note),
      };
    });
}

/** Empty where the project has no run. */
export function clusterNames(exporting: Exporting): Map<number | null, string> {
  if (exporting.filter.run === undefined) return new Map();
  return new Map(exportedClusters(exporting).map(({ id, name }) => [id, name]));
}
