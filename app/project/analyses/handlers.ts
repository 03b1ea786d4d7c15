import type { analysisMethods } from '../../protocol/analyses.ts';
import type { Handlers } from '../context.ts';
import { createAnalysis, deleteAnalysis, renameAnalysis } from './edits.ts';
import { countNewer, takeIn } from './take-in.ts';
import { listAnalyses } from './views.ts';

export const analysisHandlers: Handlers<typeof analysisMethods> = {
  'analyses.list': listAnalyses,
  'analyses.create': (project, { name, filter }) => createAnalysis(project, name, filter),
  'analyses.rename': (project, { id, name }) => renameAnalysis(project, id, name),
  'analyses.delete': (project, { id }) => deleteAnalysis(project, id),
  'analyses.newer': (project, { id }) => countNewer(project, id),
  'analyses.takeIn': (project, { id }) => takeIn(project, id),
};
