import { SkeinError } from '../../protocol/errors.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { type Change, continueEdit, recordEdit } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { nextSubjectId } from '../../store/clusters/annotations.ts';
import { placeSubjects } from './runs.ts';
import { findDocuments } from '../search/selection.ts';

export function describeCluster(
  project: Project,
  edit: { run: number; cluster: number; name?: string; note?: string },
): void {
  const { run, cluster } = edit;
  const { clusters } = readRun(project, run);
  if (!clusters.some(({ id }) => id === cluster))
    throw new SkeinError('input', `Run ${run} has no cluster ${cluster}.`);
  const subject = placeSubjects(project, run, clusters).get(cluster);
  const { name = subject?.name ?? '', note = subject?.note ?? '' } = edit;
  if (name === (subject?.name ?? '') && note === (subject?.note ?? '')) return;

  const row = name || note ? { name, note, members: membersOf(project, run, [cluster]) } : null;
  const changes: Change[] = [{ table: 'subjects', key: subject?.id ?? nextSubjectId(project), row }];
  const renamed = name ? `Name cluster ${cluster} “${name}”` : `Restore the name of cluster ${cluster}`;
  if (name === (subject?.name ?? '')) continueEdit(project, `Edit the note on cluster ${cluster}`, changes);
  else recordEdit(project, renamed, changes);
}

/** A cluster has one name and one note, so merged ones get the name of the largest and the notes of all. */
export function joinNotes(project: Project, run: number, merged: number[]): Change[] {
  const { clusters } = readRun(project, run);
  const placed = placeSubjects(project, run, clusters);
  const subjects = clusters
    .filter(({ id }) => merged.includes(id))
    .sort((a, b) => b.size - a.size)
    .flatMap(({ id }) => placed.get(id) ?? []);
  const note = subjects.flatMap((subject) => subject.note || []).join('\n\n');
  if (subjects.length < 2 || !note) return [];
  const name = subjects.find((subject) => subject.name)?.name ?? '';
  const row = { name, note, members: membersOf(project, run, merged) };
  return [{ table: 'subjects', key: nextSubjectId(project), row }];
}

function membersOf(project: Project, run: number, clusters: number[]): string {
  return JSON.stringify([...findDocuments(project, { run, clusters })]);
}

export function showRun(project: Project, id: number): void {
  const { run } = readRun(project, id);
  const { analysis } = resolveAnalysis(project, { run: id });
  recordEdit(project, `Show run ${run.id}`, [{ table: 'current_runs', key: analysis, row: { run: id } }]);
}
