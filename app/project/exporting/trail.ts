import type { TrailStep } from '../../export/report/report.ts';
import { readTrail } from '../../store/analyses/analyses.ts';
import { viewAnalysis } from '../analyses/views.ts';
import type { Exporting } from './scope.ts';

/** How the export's analysis was narrowed from the whole project. Empty for the whole project. */
export function trailOf({ project, gate }: Exporting): TrailStep[] {
  const trail = readTrail(project, project.analysis).map((analysis) => viewAnalysis(project, analysis));
  if (trail.length === 1) return [];
  return trail.map(({ name, parent, chosenBy, at, documents, setAside }) => ({
    name: parent === null ? gate.own(name) : gate.heading(name),
    chosenBy: gate.analysisFilter(chosenBy),
    day: gate.own(at?.slice(0, 10) ?? ''),
    documents,
    setAside,
  }));
}
