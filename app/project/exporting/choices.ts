import { type exportMethods, reportChoices } from '../../protocol/exporting.ts';
import type { Project } from '../../store/project.ts';
import { readReportChoices, saveReportChoices } from '../../store/exporting/report-choices.ts';
import { listMembers } from '../../store/clusters/runs.ts';
import type { Handlers } from '../context.ts';
import { traceDocuments } from '../clusters/heirs.ts';

/** Not the heirs alone: both halves of a split stay out, and so does what the omitted ones make up together. */
function findOmitted(project: Project, run: number, omitted: number[][]): number[] {
  const parts = [...omitted, omitted.flat()].flatMap(
    (documents) => traceDocuments(project, documents, run).parts,
  );
  return [...new Set(parts)].sort((a, b) => a - b);
}

export const exportHandlers: Handlers<typeof exportMethods> = {
  'report.choices': (project, { run }) => {
    const { options = {}, omitted } = readReportChoices(project);
    const clusters = findOmitted(project, run, omitted?.documents ?? []);
    const carriedOver = omitted !== undefined && omitted.documents.length > 0 && omitted.run !== run;
    return { options: reportChoices.parse(options), omitted: clusters, carriedOver };
  },
  'report.choose': (project, { options }) => {
    saveReportChoices(project, 'options', options);
  },
  // By their documents, since another run numbers its clusters otherwise.
  'report.omitClusters': (project, { run, clusters }) => {
    const documents = clusters.map((id) => listMembers(project, run, [id]));
    saveReportChoices(project, 'omitted', { run, documents });
  },
};
