import type { Cluster, Run, RunComparison, RunRecord } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { isMember } from '../analyses/analyses.ts';
import { resolveAnalysis } from '../analyses/resolve.ts';
import { loadArrays, saveArrays, type StoredArray } from '../arrays.ts';
import { type Change, recordEdit } from '../history/edits.ts';
import type { Project } from '../project.ts';

/** One entry or row for each document of the run, unless it says otherwise. */
export interface RunArrays {
  documents: Int32Array;
  /** Cluster ids. */
  assigned: Int32Array;
  /** Higher for better examples of their cluster. */
  typicality: Float32Array;
  /** documents × k. Column j is cluster j + 1. */
  H: Float32Array;
  /** terms × k */
  W: Float32Array;
  /** The stem for each row of W. */
  terms: string[];
  /** Why each is bulk mail, or 0. Only in a run that has such a cluster. */
  bulk?: Uint8Array;
}

/**
 * Commits a run and makes it the current one of the caller's analysis. `edits` are undone together with that.
 * `finest` has each document's finest node below its cluster, or 0, and is empty where the run has no topics.
 */
export function saveRun(
  project: Project,
  record: RunRecord,
  clusters: Cluster[],
  { finest, ...arrays }: RunArrays & { finest: Int32Array },
  partyMoves: [number, number][],
  edits: Change[] = [],
): number {
  return project.write(['runs'], () => {
    const { analysis, run: previous } = resolveAnalysis(project);
    const run = Number(
      project.run(
        'INSERT INTO runs (analysis, at, record, clusters, party_moves) VALUES (?, ?, ?, ?, ?)',
        analysis,
        new Date().toISOString(),
        JSON.stringify(record),
        JSON.stringify(clusters),
        JSON.stringify(partyMoves),
      ).lastInsertRowid,
    );
    arrays.documents.forEach((document, row) => {
      project.run(
        'INSERT INTO assignments (run, document, cluster, typicality, topic) VALUES (?, ?, ?, ?, nullif(?, 0))',
        run,
        document,
        arrays.assigned[row],
        arrays.typicality[row],
        finest.at(row) ?? 0,
      );
    });
    // What was set aside from the run did not come after it.
    project.run(
      `UPDATE runs SET last_document = max(?, ifnull((SELECT max(document) FROM set_aside WHERE ${isMember({ analysis })}), 0))
       WHERE id = ?`,
      arrays.documents.at(-1) ?? 0,
      run,
    );
    saveArrays(project, `run ${run}`, { ...arrays } satisfies Record<string, StoredArray>);
    if (previous === undefined) project.run('REPLACE INTO current_runs VALUES (?, ?)', analysis, run);
    else
      recordEdit(project, record.description, [
        ...edits,
        { table: 'current_runs', key: analysis, row: { run } },
      ]);
    return run;
  });
}

/** Those of the caller's analysis, newest first. */
export function listRuns(project: Project): Run[] {
  return project
    .column<number>('SELECT id FROM runs WHERE analysis = ? ORDER BY id DESC', project.analysis)
    .map((id) => readRun(project, id).run);
}

export function readRun(project: Project, id: number): { run: Run; clusters: Cluster[] } {
  const row = project.row<{ at: string; record: string; clusters: string }>(
    'SELECT * FROM runs WHERE id = ?',
    id,
  );
  if (!row) throw new SkeinError('input', `The project has no run ${id}.`);
  return {
    run: { id, at: row.at, ...(JSON.parse(row.record) as RunRecord) },
    clusters: JSON.parse(row.clusters) as Cluster[],
  };
}

export function loadRunArrays<Name extends keyof RunArrays>(
  project: Project,
  run: number,
  names: Name[],
): Pick<RunArrays, Name> {
  const arrays = loadArrays<Pick<Required<RunArrays>, Name>>(project, `run ${run}`, names);
  if (!arrays) throw new SkeinError('input', `The project has no run ${run}.`);
  return arrays;
}

export function compareRuns(project: Project, first: number, second: number): RunComparison {
  const overlaps = project.rows<RunComparison['overlaps'][number]>(
    `SELECT a.cluster AS first, b.cluster AS second, count(*) AS count
     FROM assignments a JOIN assignments b USING (document)
     WHERE a.run = ? AND b.run = ? GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2`,
    first,
    second,
  );
  return { overlaps };
}

export function hasRun(project: Project, id: number): boolean {
  return project.value('SELECT 1 FROM runs WHERE id = ?', id) !== undefined;
}

export function listMembers(project: Project, run: number, clusters: number[]): number[] {
  return project.column(
    'SELECT document FROM assignments WHERE run = ? AND cluster IN (SELECT value FROM json_each(?))',
    run,
    JSON.stringify(clusters),
  );
}

/** How many of the documents each cluster holds, most first. */
export function countByCluster(
  project: Project,
  run: number,
  documents: number[],
): { cluster: number; count: number }[] {
  return project.rows(
    `SELECT cluster, count(*) AS count FROM json_each(?) CROSS JOIN assignments ON run = ? AND document = value
     GROUP BY 1 ORDER BY 2 DESC, 1`,
    JSON.stringify(documents),
    run,
  );
}
