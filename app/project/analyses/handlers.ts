import type { analysisMethods } from '../../protocol/analyses.ts';
import { readAnalysis } from '../../store/analyses/analyses.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Handlers } from '../context.ts';
import { createAnalysis, deleteAnalysis, renameAnalysis } from './edits.ts';
import { countNewer, takeIn } from './take-in.ts';
import { listAnalyses, viewAnalysis } from './views.ts';

export const analysisHandlers: Handlers<typeof analysisMethods> = {
  'analyses.list': listAnalyses,
  'analyses.resolve': (project, { id, run, model }) =>
    viewAnalysis(
      project,
      readAnalysis(project, resolveAnalysis(project, { analysis: id, run, model }).analysis),
    ),
  'analyses.create': (project, { name, filter }) => createAnalysis(project, name, filter),
  'analyses.rename': (project, { id, name }) => renameAnalysis(project, id, name),
  'analyses.delete': (project, { id }) => deleteAnalysis(project, id),
  'analyses.newer': (project, { id }) => countNewer(project, id),
  'analyses.takeIn': (project, { id }) => takeIn(project, id),
};
