import { SkeinError } from '../../protocol/errors.ts';
import { recordEdit } from '../../store/edits.ts';
import type { Project } from '../../store/project.ts';
import { readRun } from '../../store/runs.ts';
import { findDocuments } from '../../store/selection.ts';
import { readSubjects } from '../../store/subjects.ts';
import { placeSubjects } from '../queries/runs.ts';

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

  const key = subject?.id ?? (readSubjects(project).at(-1)?.id ?? 0) + 1;
  const members = JSON.stringify([...findDocuments(project, { run, clusters: [cluster] })]);
  const renamed = name ? `Name cluster ${cluster} “${name}”` : `Restore the name of cluster ${cluster}`;
  const description = name === (subject?.name ?? '') ? `Edit the note on cluster ${cluster}` : renamed;
  recordEdit(project, description, [
    { table: 'subjects', key, row: name || note ? { name, note, members } : null },
  ]);
}

export function showRun(project: Project, id: number): void {
  const { run } = readRun(project, id);
  recordEdit(project, `Show run ${run.id}`, [{ table: 'settings', key: 'run', row: { value: run.id } }]);
}
