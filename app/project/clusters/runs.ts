import { difference, keep, union } from '../../numeric/sorted-sets.ts';
import type { Cluster, clusteringMethods, RunView } from '../../protocol/clusters.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { requireRun, resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Project } from '../../store/project.ts';
import { compareRuns, listRuns, loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import { readAnnotations } from '../../store/clusters/annotations.ts';
import { recordEdit } from '../../store/history/edits.ts';
import type { Handlers } from '../context.ts';
import { findDocuments } from '../search/selection.ts';
import { countNew, listNew, readPlacements } from '../../store/placing/placements.ts';

const KEYWORDS_IN_A_NAME = 3;

/** Indexed by document id. Documents that it leaves out are unassigned, or lie beyond its end. */
export function clusterByDocument(project: Project, run: number): Int32Array {
  return project.cached('cluster by document', ['runs'], run, () => {
    const { documents, assigned } = loadRunArrays(project, run, ['documents', 'assigned']);
    const placed = readPlacements(project, run);
    const clusterOf = new Int32Array((placed.at(-1)?.document ?? documents.at(-1) ?? 0) + 1);
    for (const { document, cluster } of placed) clusterOf[document] = cluster;
    documents.forEach((document, row) => (clusterOf[document] = assigned[row]));
    return clusterOf;
  });
}

export function nameOf({ id, name, keywords }: Cluster): string {
  return (
    name ||
    keywords
      .slice(0, KEYWORDS_IN_A_NAME)
      .map(({ word }) => word)
      .join(', ') ||
    `Cluster ${id}`
  );
}

/** The documents of its analysis that the run neither holds nor has placed, and a new one would. */
function countNewer(project: Project, run: number): number {
  return project.cached('newer than run', ['corpus', 'runs', 'analyses'], run, () => {
    const held = union([loadRunArrays(project, run, ['documents']).documents, listNew(project, run)]);
    return difference(findDocuments(project, { run }), held).length;
  });
}

/** Of those that the run was made from. */
function countUnassigned(project: Project, run: number): number {
  return project.shared.cached(
    'unassigned',
    ['corpus', 'runs'],
    run,
    () =>
      keep(loadRunArrays(project, run, ['assigned']).assigned, (cluster) => cluster === UNASSIGNED).length,
  );
}

/** A run with the analyst's names and notes on its clusters. */
export function viewRun(project: Project, id?: number): RunView {
  const { run, clusters } = readRun(project, requireRun(project, { run: id }));
  const annotations = readAnnotations(project, run.id);
  const added = countNew(project, run.id);
  return {
    ...run,
    clusters: clusters.map((cluster) => {
      const { name = '', note = '' } = annotations.get(cluster.id) ?? {};
      return {
        ...cluster,
        size: cluster.size + (added.get(cluster.id)?.added ?? 0),
        new: added.get(cluster.id)?.count ?? 0,
        name: name || nameOf(cluster),
        named: name !== '',
        note,
      };
    }),
    unassigned: countUnassigned(project, run.id) + (added.get(UNASSIGNED)?.added ?? 0),
    new: {
      placed: clusters.reduce((sum, cluster) => sum + (added.get(cluster.id)?.count ?? 0), 0),
      unplaced: added.get(UNASSIGNED)?.count ?? 0,
    },
    newer: countNewer(project, run.id),
  };
}

export function showRun(project: Project, id: number): void {
  const { run } = readRun(project, id);
  const { analysis } = resolveAnalysis(project, { run: id });
  recordEdit(project, `Show run ${run.id}`, [{ table: 'current_runs', key: analysis, row: { run: id } }]);
}

export const runHandlers: Handlers<typeof clusteringMethods> = {
  'runs.list': listRuns,
  'runs.get': (project, { run = resolveAnalysis(project).run }) =>
    run === undefined ? null : viewRun(project, run),
  'runs.compare': (project, { first, second }) => compareRuns(project, first, second),
};
