import { createPseudonyms, type Naming, REAL_NAMES } from '../../export/pseudonyms.ts';
import type { ClusterView } from '../../protocol/clustering.ts';
import type { ReportRequest } from '../../protocol/exporting.ts';
import { listSpellings } from '../../store/people.ts';
import type { Project } from '../../store/project.ts';
import { peopleOf } from '../queries/people.ts';
import { nameFromKeywords, viewRun } from '../queries/runs.ts';
import { findDocuments } from '../search/selection.ts';
import { eachDocument } from './scope.ts';

/** Enough text to tell an ordinary word from a name. */
const SAMPLED_DOCUMENTS = 3000;

export function namingFor(project: Project, { pseudonyms }: ReportRequest): Naming {
  if (!pseudonyms) return REAL_NAMES;
  const all = findDocuments(project, {});
  const sampled = all.filter((_, at) => at % Math.ceil(all.length / SAMPLED_DOCUMENTS) === 0);
  const texts = Array.from(eachDocument(project, {}, sampled), ({ text }) => text);
  return createPseudonyms(peopleOf(project, {}), listSpellings(project), texts);
}

/** The clusters that were asked for. A keyword that is somebody's hidden name is dropped. */
export function chosenClusters(project: Project, { filter }: ReportRequest, naming: Naming): ClusterView[] {
  return viewRun(project, filter.run)
    .clusters.filter(({ id }) => filter.clusters?.includes(id) ?? true)
    .map((cluster) => {
      const keywords = cluster.keywords.filter(({ word }) => naming.text(word) === word);
      const name = cluster.named ? naming.text(cluster.name) : nameFromKeywords({ ...cluster, keywords });
      return { ...cluster, keywords, name, note: naming.text(cluster.note) };
    });
}
