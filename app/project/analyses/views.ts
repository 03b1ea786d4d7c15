import { type AnalysisView, WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { StoredFilter } from '../../protocol/filter.ts';
import { countMembers, countRuns, readAnalyses, type StoredAnalysis } from '../../store/analyses/analyses.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Project } from '../../store/project.ts';
import { countSetAside } from '../../store/set-aside/rules.ts';
import { describeFilter } from '../search/stored-filter.ts';

export function viewAnalysis(
  project: Project,
  { id, name, parent, filter, at }: StoredAnalysis,
): AnalysisView {
  const { run = null, model = null } = resolveAnalysis(project, { analysis: id });
  return {
    id,
    name,
    parent,
    chosenBy: filter === null ? '' : describeFilter(JSON.parse(filter) as StoredFilter),
    at,
    documents: countMembers(project, id),
    setAside: countSetAside(project, id),
    runs: countRuns(project, id),
    run,
    model,
  };
}

/** The analysis and all that were made from it, each before its own children. */
export function descendantsOf(project: Project, root: number): StoredAnalysis[] {
  const all = readAnalyses(project);
  const from = (analysis: StoredAnalysis): StoredAnalysis[] => [
    analysis,
    ...all.filter(({ parent }) => parent === analysis.id).flatMap(from),
  ];
  return all.filter(({ id }) => id === root).flatMap(from);
}

export function listAnalyses(project: Project): AnalysisView[] {
  return descendantsOf(project, WHOLE_PROJECT).map((analysis) => viewAnalysis(project, analysis));
}
