import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Project } from '../project.ts';

/** Where a document that came after a run stands in it. */
export interface Placed {
  document: number;
  /** `UNASSIGNED` where it fits none. */
  cluster: number;
  topic: number | null;
}

export interface Placement extends Placed {
  typicality: number;
  /** Its row of H. */
  amounts: Float32Array;
}

/** With the tables in this order, the cost is that of the new documents. */
const ASSIGNED = 'placements CROSS JOIN assignments USING (run, document) WHERE run = ?';

/** Passes over those that another process has placed or removed meanwhile. */
export function savePlacements(project: Project, run: number, placements: Placement[]): void {
  project.write(['runs'], () => {
    for (const { amounts, ...row } of placements) {
      const { changes } = project.run(
        `INSERT OR IGNORE INTO assignments (run, document, cluster, topic, typicality)
         SELECT @run, id, @cluster, @topic, @typicality FROM documents WHERE id = @document`,
        { ...row, run },
      );
      const bytes = Buffer.from(amounts.buffer, amounts.byteOffset, amounts.byteLength);
      if (changes > 0) project.run('INSERT INTO placements VALUES (?, ?, ?)', run, row.document, bytes);
    }
  });
}

const toAmounts = (bytes: Buffer): Float32Array => new Float32Array(Uint8Array.from(bytes).buffer);

/** By id. They are those that the run's arrays lack. */
export function readPlacements(project: Project, run: number): Placement[] {
  return project
    .rows<Omit<Placement, 'amounts'> & { amounts: Buffer }>(
      `SELECT document, cluster, topic, typicality, amounts FROM ${ASSIGNED} AND amounts NOT NULL ORDER BY document`,
      run,
    )
    .map((row) => ({ ...row, amounts: toAmounts(row.amounts) }));
}

/** Undefined unless the document came after the run, and was placed in it. */
export function readPlacedAmounts(project: Project, run: number, document: number): Float32Array | undefined {
  const sql = 'SELECT amounts FROM placements WHERE run = ? AND document = ? AND amounts NOT NULL';
  const bytes = project.value<Buffer>(sql, run, document);
  return bytes && toAmounts(bytes);
}

/** Ascending. */
export function listNew(project: Project, run: number): number[] {
  return project.column('SELECT document FROM placements WHERE run = ? ORDER BY document', run);
}

/** By cluster: how many are new, and how many of those its stored size leaves out. */
export function countNew(project: Project, run: number): Map<number, { count: number; added: number }> {
  return project.cached('new by cluster', ['runs'], run, () => {
    const rows = project.rows<{ cluster: number; count: number; added: number }>(
      `SELECT cluster, count(*) AS count, count(amounts) AS added FROM ${ASSIGNED} GROUP BY cluster`,
      run,
    );
    return new Map(rows.map((row) => [row.cluster, row]));
  });
}

/** Those of a run that the one steered from it holds without a fit stay new. */
export function carryNew(project: Project, from: number, to: number): void {
  project.run(
    `INSERT INTO placements SELECT ?, document, NULL FROM placements WHERE run = ?
    AND EXISTS (SELECT 1 FROM assignments WHERE run = ? AND document = placements.document)`,
    to,
    from,
    to,
  );
}

/** Ascending: the documents of `analysis` that came after the run, and have no place in it yet. */
export function listWaiting(project: Project, run: number, analysis: number): Int32Array {
  const members =
    analysis === WHOLE_PROJECT
      ? 'SELECT id AS document FROM documents'
      : 'SELECT document FROM analysis_members WHERE analysis = @analysis';
  return Int32Array.from(
    project.column<number>(
      `SELECT document FROM (${members}) later WHERE document > (SELECT last_document FROM runs WHERE id = @run)
       AND NOT EXISTS (SELECT 1 FROM placements WHERE run = @run AND document = later.document) ORDER BY 1`,
      { run, analysis },
    ),
  );
}

export function listCurrentRuns(project: Project): { analysis: number; run: number }[] {
  return project.rows('SELECT analysis, run FROM current_runs JOIN analyses ON id = analysis ORDER BY id');
}

function drop(project: Project, condition: string, ...bindings: unknown[]): void {
  const chosen = `FROM placements WHERE amounts NOT NULL AND ${condition}`;
  if (project.value(`SELECT 1 ${chosen}`, ...bindings))
    project.write(['runs'], () => project.run(`DELETE ${chosen}`, ...bindings));
}

export function dropPlacementsInRun(project: Project, run: number): void {
  drop(project, 'run = ?', run);
}

export function dropPlacementsOfDocument(project: Project, document: number): void {
  drop(project, 'document = ?', document);
}

/** Those that fit no cluster. */
export function dropUnplaced(project: Project, run: number): void {
  const cluster =
    'SELECT cluster FROM assignments WHERE run = placements.run AND document = placements.document';
  drop(project, `run = ? AND (${cluster}) = 0`, run);
}

/** Those that their analysis no longer has, as when a taking in is undone. */
export function dropFormerMembers(project: Project): void {
  drop(
    project,
    `(run, document) IN (SELECT run, document FROM analyses CROSS JOIN runs ON analysis = analyses.id
       CROSS JOIN placements ON run = runs.id AND document > analyses.last_document WHERE parent NOT NULL)`,
  );
}
