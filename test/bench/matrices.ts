// What the benchmarks of clustering and factorisation share: a set as a project, and matrices as files for Python.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBrowser } from '../../app/cli/browser.ts';
import type { SparseMatrix } from '../../app/numeric/sparse.ts';
import { runJob } from '../../app/project/run-job.ts';
import { Project } from '../../app/store/project.ts';
import { type BenchOptions, mailIn } from './harness.ts';

const TABLES = ['cora', 'hep-th', 'patents-ep'];

export async function importSet({ data, scratch }: BenchOptions, name: string): Promise<Project> {
  const folder = join(data, name);
  const files = TABLES.includes(name)
    ? { inputs: [join(folder, 'documents.csv')], links: [join(folder, 'links.csv')] }
    : { inputs: mailIn(folder) };
  const project = new Project(join(scratch, `${name}.skein`), { create: true });
  await using browser = createBrowser();
  await runJob(project, 'import', files, { browser });
  return project;
}

/** As peers/matrices.py reads it. */
export function writeSparse(
  folder: string,
  { rows, columns, offsets, indices, values }: SparseMatrix,
): string {
  mkdirSync(folder, { recursive: true });
  const arrays = { shape: Int32Array.of(rows, columns), offsets, indices, values };
  for (const [name, array] of Object.entries(arrays)) writeFileSync(join(folder, name), array);
  return folder;
}
