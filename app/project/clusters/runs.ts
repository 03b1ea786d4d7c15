import type { Cluster, clusteringMethods, RunView } from '../../protocol/clusters.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { countMembers } from '../../store/analyses/analyses.ts';
import { requireRun, resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Project } from '../../store/project.ts';
import { compareRuns, listRuns, loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import { readSubjects, type Subject } from '../../store/clusters/annotations.ts';
import type { Handlers } from '../context.ts';

const KEYWORDS_IN_A_NAME = 3;
/** The F1 between a named set and a cluster below which they are different subjects. */
const LEAST_LIKENESS = 1 / 3;

/** Indexed by document id. Documents that came after the run lie beyond its end. */
export function clusterByDocument(project: Project, run: number): Int32Array {
  return project.cached('cluster by document', ['runs'], run, () => {
    const { documents, assigned } = loadRunArrays(project, run, ['documents', 'assigned']);
    const clusterOf = new Int32Array((documents.at(-1) ?? 0) + 1);
    documents.forEach((document, row) => (clusterOf[document] = assigned[row]));
    return clusterOf;
  });
}

/** Gives each of the analyst's names to the cluster most like the documents that were named, best pairs first. */
export function placeSubjects(project: Project, run: number, clusters: Cluster[]): Map<number, Subject> {
  const clusterOf = clusterByDocument(project, run);
  const pairs = readSubjects(project).flatMap((subject) => {
    const shared = Map.groupBy(subject.members, (document) => clusterOf.at(document) ?? UNASSIGNED);
    return clusters.map(({ id, size }) => ({
      subject,
      cluster: id,
      likeness: (2 * (shared.get(id)?.length ?? 0)) / (size + subject.members.length),
    }));
  });
  const placed = new Map<number, Subject>();
  const used = new Set<Subject>();
  for (const { subject, cluster, likeness } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness < LEAST_LIKENESS || placed.has(cluster) || used.has(subject)) continue;
    placed.set(cluster, subject);
    used.add(subject);
  }
  return placed;
}

export function nameFromKeywords({ id, keywords }: Cluster): string {
  return (
    keywords
      .slice(0, KEYWORDS_IN_A_NAME)
      .map(({ word }) => word)
      .join(', ') || `Cluster ${id}`
  );
}

/** A run with the analyst's names and notes on its clusters. */
export function viewRun(project: Project, id?: number): RunView {
  const { run, clusters } = readRun(project, requireRun(project, { run: id }));
  const placed = placeSubjects(project, run.id, clusters);
  const placedIds = new Set(placed.values().map((subject) => subject.id));
  const { assigned } = loadRunArrays(project, run.id, ['assigned']);
  return {
    ...run,
    clusters: clusters.map((cluster) => {
      const { name = '', note = '' } = placed.get(cluster.id) ?? {};
      return {
        ...cluster,
        name: name || nameFromKeywords(cluster),
        named: name !== '',
        note,
      };
    }),
    unassigned: assigned.filter((cluster) => cluster === UNASSIGNED).length,
    newer: Math.max(
      0,
      countMembers(project, resolveAnalysis(project, { run: run.id }).analysis) - assigned.length,
    ),
    unplacedNames: readSubjects(project)
      .filter((subject) => !placedIds.has(subject.id))
      .map(({ name, note }) => ({ name, note })),
  };
}

export const runHandlers: Handlers<typeof clusteringMethods> = {
  'runs.list': listRuns,
  'runs.get': (project, { run = resolveAnalysis(project).run }) =>
    run === undefined ? null : viewRun(project, run),
  'runs.compare': (project, { first, second }) => compareRuns(project, first, second),
};
