import type { Share } from '../../protocol/documents.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { loadFloats } from '../../store/arrays.ts';
import type { Project } from '../../store/project.ts';
import { loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import { readPlacedAmounts } from '../../store/placing/placements.ts';

/** A document's row of H in the run that is shown, scaled to a sum of 1. The largest come first. */
export function sharesOfDocument(project: Project, id: number): Share[] {
  const { run } = resolveAnalysis(project);
  if (run === undefined) return [];
  const { documents, k } = project.shared.cached('rows of a run', ['corpus', 'runs'], run, () => ({
    ...loadRunArrays(project, run, ['documents']),
    k: readRun(project, run).clusters.length,
  }));
  const row = documents.indexOf(id);
  const weights =
    row < 0
      ? readPlacedAmounts(project, run, id)
      : loadFloats(project, `run ${run}`, 'H', row * k, (row + 1) * k);
  if (!weights) return [];
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return Array.from(weights, (weight, column) => ({ cluster: column + 1, share: weight / total }))
    .filter(({ share }) => share > 0)
    .sort((first, second) => second.share - first.share);
}
