import { type exportMethods, reportChoices } from '../../protocol/exporting.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import type { Project } from '../../store/project.ts';
import { readReportChoices, saveReportChoices } from '../../store/exporting/report-choices.ts';
import { readRun } from '../../store/clusters/runs.ts';
import type { Handlers } from '../context.ts';
import { clusterByDocument } from '../clusters/runs.ts';
import { findDocuments } from '../search/selection.ts';

/** No more than the least overlap with which a cluster can inherit another's name and note. */
const LEAST_SHARE = 1 / 5;

/** The clusters that took a good part of one that was left out, or that are in good part made of such. */
function heirsOf(project: Project, run: number, omitted: number[][]): number[] {
  const clusterOf = clusterByDocument(project, run);
  const placed = omitted.map((documents) =>
    Map.groupBy(documents, (document) => clusterOf.at(document) ?? UNASSIGNED),
  );
  return readRun(project, run)
    .clusters.filter(({ id, size }) => {
      const shared = placed.map((groups) => groups.get(id)?.length ?? 0);
      const total = shared.reduce((sum, count) => sum + count, 0);
      return (
        total > 0 &&
        (total >= LEAST_SHARE * size ||
          shared.some((count, at) => count > 0 && count >= LEAST_SHARE * omitted[at].length))
      );
    })
    .map(({ id }) => id);
}

export const exportHandlers: Handlers<typeof exportMethods> = {
  'report.choices': (project, { run }) => {
    const { options = {}, omitted } = readReportChoices(project);
    const clusters = heirsOf(project, run, omitted?.documents ?? []);
    const carriedOver = omitted !== undefined && omitted.documents.length > 0 && omitted.run !== run;
    return { options: reportChoices.parse(options), omitted: clusters, carriedOver };
  },
  'report.choose': (project, { options }) => {
    saveReportChoices(project, 'options', options);
  },
  // By their documents, since another run numbers its clusters otherwise.
  'report.omitClusters': (project, { run, clusters }) => {
    const documents = clusters.map((id) => [
      ...findDocuments(project, { run, clusters: [id], withSetAside: true }),
    ]);
    saveReportChoices(project, 'omitted', { run, documents });
  },
};
