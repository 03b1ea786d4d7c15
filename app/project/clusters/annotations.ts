import type { annotationMethods, ClusterAnnotation, UnplacedAnnotation } from '../../protocol/annotations.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { findUnplaced, readAnnotations, readUnplaced } from '../../store/clusters/annotations.ts';
import { countByCluster, hasRun, readRun } from '../../store/clusters/runs.ts';
import { type Change, continueEdit, recordEdit } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { hasTopic } from '../../store/topics/topics.ts';
import type { Handlers } from '../context.ts';
import { joinAnnotations } from './carry-annotations.ts';
import { findHeirs, matchNodes } from './heirs.ts';

const NEAREST_TOPICS = 3;

function describeNode(project: Project, run: number, id: number): string {
  return `${hasTopic(project, run, id) ? 'topic' : 'cluster'} ${id}`;
}

function annotationOf(project: Project, run: number, cluster: number): ClusterAnnotation {
  if (!readRun(project, run).clusters.some(({ id }) => id === cluster) && !hasTopic(project, run, cluster))
    throw new SkeinError('input', `Run ${run} has no cluster ${cluster}.`);
  return readAnnotations(project, run).get(cluster) ?? { name: '', note: '' };
}

function setting(run: number, cluster: number, annotation: ClusterAnnotation): Change {
  const row = annotation.name || annotation.note ? annotation : null;
  return { table: 'cluster_annotations', key: [run, cluster], row };
}

function annotate(
  project: Project,
  edit: { run: number; cluster: number; name?: string; note?: string },
): void {
  const { run, cluster } = edit;
  const before = annotationOf(project, run, cluster);
  const { name = before.name, note = before.note } = edit;
  const changes = [setting(run, cluster, { name, note })];
  const node = describeNode(project, run, cluster);
  const renamed = name ? `Name ${node} “${name}”` : `Restore the name of ${node}`;
  if (name !== before.name) recordEdit(project, renamed, changes);
  else if (note !== before.note) continueEdit(project, `Edit the note on ${node}`, changes);
}

function nearestTopics(
  project: Project,
  run: number,
  documents: number[],
): { topic: number; documents: number }[] {
  return matchNodes(project, documents, run)
    .filter(({ node }) => hasTopic(project, run, node))
    .slice(0, NEAREST_TOPICS)
    .map(({ node, count }) => ({ topic: node, documents: count }));
}

function listUnplaced(project: Project, run: number | undefined): UnplacedAnnotation[] {
  return readUnplaced(project, run).map(({ id, name, note, documents }) => {
    const counts = run === undefined ? [] : countByCluster(project, run, documents);
    const most = counts.find(({ cluster }) => cluster !== UNASSIGNED);
    const nearest = most ? { cluster: most.cluster, documents: most.count } : null;
    const topics = run === undefined ? [] : nearestTopics(project, run, documents);
    return { id, name, note, documents: documents.length, nearest, ...(topics.length > 0 && { topics }) };
  });
}

function takeUnplaced(
  project: Project,
  id: number,
): { annotation: ClusterAnnotation; what: string; change: Change } {
  const annotation = findUnplaced(project, id);
  if (!annotation) throw new SkeinError('input', `No name or note without a cluster has the number ${id}.`);
  const what = annotation.name ? `the name “${annotation.name}”` : 'a note';
  return { annotation, what, change: { table: 'unplaced_annotations', key: id, row: null } };
}

export const annotationHandlers: Handlers<typeof annotationMethods> = {
  'edit.cluster': annotate,
  'annotations.unplaced': (project, { run = resolveAnalysis(project).run }) => listUnplaced(project, run),
  'edit.placeAnnotation': (project, { run, cluster, annotation: id }) => {
    const own = annotationOf(project, run, cluster);
    const { annotation, what, change } = takeUnplaced(project, id);
    // Taking it from another run's list would change that run.
    if (!readUnplaced(project, run).some((listed) => listed.id === id))
      throw new SkeinError('input', `Run ${run} does not list the name or note ${id}.`);
    const joined = setting(run, cluster, joinAnnotations(own, annotation));
    recordEdit(project, `Give ${what} to ${describeNode(project, run, cluster)}`, [joined, change]);
  },
  'edit.discardAnnotation': (project, { annotation: id }) => {
    const { what, change } = takeUnplaced(project, id);
    recordEdit(project, `Discard ${what}`, [change]);
  },
  'runs.heirs': (project, { from, to }) =>
    hasRun(project, from) && hasRun(project, to) ? [...findHeirs(project, from, to)] : [],
};
