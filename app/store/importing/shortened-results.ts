// A correction may merge or drop documents. The runs and models that held them go on without those rows.

import { loadArrays, saveArrays } from '../arrays.ts';
import { readRun, type RunArrays } from '../clusters/runs.ts';
import type { Project } from '../project.ts';
import { deleteResults, findResults } from './source-removal.ts';

const LISTED = '(SELECT value FROM json_each(?))';

/** Deletes only what has no document left, and counts that. */
export function shortenResults(project: Project, documents: number[]): { runs: number; models: number } {
  const ids = JSON.stringify(documents);
  const { runs, models } = findResults(project, documents);
  const isEmpty = (table: string, column: string) => (id: number) =>
    project.value(`SELECT 1 FROM ${table} WHERE ${column} = ?`, id) === undefined;
  project.run(`DELETE FROM assignments WHERE document IN ${LISTED}`, ids);
  project.run(`DELETE FROM predictions WHERE document IN ${LISTED}`, ids);
  const gone = new Set(documents);
  for (const run of runs) shortenRun(project, run, gone);
  return deleteResults(project, {
    runs: runs.filter(isEmpty('own_assignments', 'run')),
    models: models.filter(isEmpty('predictions', 'model')),
  });
}

function shortenRun(project: Project, run: number, gone: Set<number>): void {
  const arrays = loadArrays<Required<RunArrays>>(project, `run ${run}`);
  if (!arrays) return;
  const { clusters } = readRun(project, run);
  const { documents } = arrays;
  const stays = (_: number, row: number): boolean => !gone.has(documents[row]);
  const assigned = arrays.assigned.filter(stays);
  saveArrays(project, `run ${run}`, {
    ...arrays,
    documents: documents.filter(stays),
    assigned,
    typicality: arrays.typicality.filter(stays),
    ...(clusters.some(({ bulk }) => bulk) && { bulk: arrays.bulk.filter(stays) }),
    H: arrays.H.filter((value, at) => stays(value, Math.floor(at / clusters.length))),
  });
  const resized = clusters.map((cluster) => ({
    ...cluster,
    size: assigned.filter((id) => id === cluster.id).length,
  }));
  project.run('UPDATE runs SET clusters = ? WHERE id = ?', JSON.stringify(resized), run);
  // The map is drawn again when it is next wanted.
  project.run(`DELETE FROM arrays WHERE owner IN (@map, @map || ' people')`, { map: `map ${run}` });
}
