import type { ClusterAnnotation } from '../../protocol/annotations.ts';
import { resolveAnalysis } from '../analyses/resolve.ts';
import type { Project } from '../project.ts';

/** A row of `unplaced_annotations`. */
export interface UnplacedRow extends ClusterAnnotation {
  id: number;
  /** Null where its run was deleted. */
  run: number | null;
  /** Those of the cluster that it was on. */
  documents: number[];
}

/** By cluster. */
export function readAnnotations(project: Project, run: number): Map<number, ClusterAnnotation> {
  const rows = project.rows<ClusterAnnotation & { cluster: number }>(
    'SELECT cluster, name, note FROM cluster_annotations WHERE run = ? ORDER BY cluster',
    run,
  );
  return new Map(rows.map(({ cluster, ...annotation }) => [cluster, annotation]));
}

/** The run's own, and those of its analysis's deleted runs unless it has the same words. The newest first. */
export function readUnplaced(project: Project, run: number | undefined): UnplacedRow[] {
  return project
    .rows<Omit<UnplacedRow, 'documents'> & { documents: string }>(
      `SELECT id, run, name, note,
         (SELECT json_group_array(value) FROM json_each(documents) WHERE value IN (SELECT id FROM documents)) AS documents
       FROM unplaced_annotations WHERE run = @run OR run IS NULL AND analysis = @analysis AND (name, note) NOT IN (
         SELECT name, note FROM cluster_annotations WHERE run = @run
         UNION SELECT name, note FROM unplaced_annotations WHERE run = @run)
       ORDER BY id DESC`,
      { run: run ?? null, analysis: resolveAnalysis(project, { run }).analysis },
    )
    .map((row) => ({ ...row, documents: JSON.parse(row.documents) as number[] }));
}

export function findUnplaced(project: Project, id: number): ClusterAnnotation | undefined {
  return project.row('SELECT name, note FROM unplaced_annotations WHERE id = ?', id);
}

/** What a new run starts with, outside the history. It takes over those of deleted runs. */
export function saveAnnotations(
  project: Project,
  run: number,
  placed: ReadonlyMap<number, ClusterAnnotation>,
  unplaced: Omit<UnplacedRow, 'id' | 'run'>[],
): void {
  const { analysis } = resolveAnalysis(project, { run });
  project.write(['names'], () => {
    project.run('DELETE FROM unplaced_annotations WHERE run IS NULL AND analysis = ?', analysis);
    for (const [cluster, { name, note }] of placed)
      project.run('INSERT INTO cluster_annotations VALUES (?, ?, ?, ?)', run, cluster, name, note);
    for (const { name, note, documents } of unplaced.toReversed())
      project.run(
        'INSERT INTO unplaced_annotations (analysis, run, name, note, documents) VALUES (?, ?, ?, ?, ?)',
        analysis,
        run,
        name,
        note,
        JSON.stringify(documents),
      );
  });
}
