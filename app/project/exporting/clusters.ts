import type { AllCleared } from '../../export/gate.ts';
import type { ClusterView, Keyword } from '../../protocol/clusters.ts';
import type { Filter } from '../../protocol/filter.ts';
import { fold, wordsOf } from '../../query/words.ts';
import type { Project } from '../../store/project.ts';
import { nameFromKeywords, viewRun } from '../clusters/runs.ts';
import { clusterSizes, eachDocument, type Exporting } from './scope.ts';

export type ExportedCluster = AllCleared<
  Pick<ClusterView, 'id' | 'name' | 'note' | 'size' | 'keywords' | 'stability'>
>;

/** The other keywords would tell what the documents that are kept back say. */
export function keywordsFoundIn(project: Project, filter: Filter, keywords: Keyword[]): Keyword[] {
  const partsOf = ({ word }: Keyword): string[] => wordsOf(fold(word));
  const missing = new Set(keywords.flatMap(partsOf));
  for (const { title, text, claims } of eachDocument(project, filter)) {
    for (const word of wordsOf(fold(`${title}\n${text}\n${claims}`))) missing.delete(word);
    if (missing.size === 0) break;
  }
  return keywords.filter((keyword) => !partsOf(keyword).some((part) => missing.has(part)));
}

/** The clusters that hold documents of the scope, as those documents show them. */
export function exportedClusters(
  { project, filter, gate }: Exporting,
  mostKeywords = Infinity,
): ExportedCluster[] {
  const sizes = clusterSizes(project, filter);
  return viewRun(project, filter.run)
    .clusters.filter(({ id }) => gate.covers({ cluster: id }))
    .map((cluster) => {
      const { id, stability } = cluster;
      const size = sizes.get(id) ?? 0;
      const found =
        size < cluster.size
          ? keywordsFoundIn(project, { ...filter, clusters: [id] }, cluster.keywords)
          : cluster.keywords;
      const keywords: ExportedCluster['keywords'] = [];
      for (const { word, weight } of found) {
        if (keywords.length === mostKeywords) break;
        const shown = gate.keyword(id, word);
        if (shown) keywords.push({ word: shown, weight });
      }
      const name = cluster.named
        ? gate.text({ cluster: id }, cluster.name)
        : gate.own(nameFromKeywords({ ...cluster, keywords }));
      return { id, size, stability, keywords, name, note: gate.note(id, cluster.note) };
    });
}

/** Empty where the project has no run. */
export function clusterNames(exporting: Exporting): Map<number | null, string> {
  if (exporting.filter.run === undefined) return new Map();
  return new Map(exportedClusters(exporting).map(({ id, name }) => [id, name]));
}
