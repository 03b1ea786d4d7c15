// What follows when a source no longer gives a document. Unlike a removal, this keeps nothing out.

import type { Losses } from '../../protocol/sources.ts';
import { forgetDocuments } from './corrections.ts';
import type { Change } from '../history/edits.ts';
import { dropLinksOfUnknownOrigin } from './links.ts';
import type { Project } from '../project.ts';
import { forgetShiftedSeries } from './shifted-series.ts';
import { forgetStamps } from './stamps.ts';
import { withdrawLabels, withdrawSeries } from './sources.ts';
import type { RecordOutcome } from './add-document.ts';

const LISTED = '(SELECT value FROM json_each(@ids))';

const OTHER_TEXT =
  'Some of its records were taken for copies of others that are now gone or changed, and may differ from them. Read it again to take its own.';

function bind(ids: number[]): { ids: string } {
  return { ids: JSON.stringify(ids) };
}

/** Those that nothing but these sources holds. A series holds no document but its own node. */
export function findDocumentsOnlyIn(project: Project, sources: number[]): number[] {
  return project.column(
    `SELECT id FROM documents WHERE id IN (SELECT document FROM ledger WHERE source IN ${LISTED}) AND NOT EXISTS (
       SELECT 1 FROM ledger WHERE document = documents.id AND source NOT IN ${LISTED} AND (points IS NULL OR kind = 'series'))`,
    bind(sources),
  );
}

export function findUnheld(project: Project, documents: number[]): number[] {
  return project.column(
    `SELECT id FROM documents WHERE id IN ${LISTED} AND NOT EXISTS (
       SELECT 1 FROM ledger WHERE document = documents.id AND (points IS NULL OR kind = 'series'))`,
    bind(documents),
  );
}

interface Results {
  runs: number[];
  models: number[];
}

/** Those that hold any of the documents. A run owes nothing to one that was placed in it afterwards. */
export function findResults(project: Project, documents: number[]): Results {
  if (documents.length === 0) return { runs: [], models: [] };
  const holding = (table: string, column: string): number[] =>
    project.column(`SELECT DISTINCT ${column} FROM ${table} WHERE document IN ${LISTED}`, bind(documents));
  return { runs: holding('own_assignments', 'run'), models: holding('predictions', 'model') };
}

/** With those that were steered from the runs, or predict with the models. */
function withDependants(project: Project, { runs, models }: Results): Results {
  const closure = (table: string, parent: string, ids: number[]): number[] =>
    project.column(
      `WITH RECURSIVE gone(result) AS (SELECT value FROM json_each(@ids)
       UNION SELECT id FROM ${table} JOIN gone ON record ->> '${parent}' = result) SELECT result FROM gone`,
      bind(ids),
    );
  return { runs: closure('runs', '$.steering.parent', runs), models: closure('models', '$.reuses', models) };
}

export function countLosses(project: Project, documents: number[]): Losses {
  const { runs, models } = withDependants(project, findResults(project, documents));
  const count = (table: string): number =>
    project.value<number>(`SELECT count(*) FROM ${table} WHERE document IN ${LISTED}`, bind(documents)) ?? 0;
  const labels = `SELECT count(label) FROM labels WHERE document IN ${LISTED}`;
  return {
    documents: documents.length,
    labels: project.value<number>(labels, bind(documents)) ?? 0,
    tags: count('tags'),
    notes: count('notes'),
    findings: count('findings'),
    runs: runs.length,
    models: models.length,
  };
}

export function deleteResults(project: Project, results: Results): { runs: number; models: number } {
  const { runs, models } = withDependants(project, results);
  for (const owner of [
    ...runs.flatMap((id) => [`run ${id}`, `map ${id}`]),
    ...models.map((id) => `model ${id}`),
  ])
    project.run(`DELETE FROM arrays WHERE owner = @owner OR owner GLOB @owner || ' *'`, { owner });
  project.run(`DELETE FROM runs WHERE id IN ${LISTED}`, bind(runs));
  project.run(`DELETE FROM models WHERE id IN ${LISTED}`, bind(models));
  project.run(`DELETE FROM sample WHERE model IN ${LISTED}`, bind(models));
  project.run('DELETE FROM current_runs WHERE run NOT IN (SELECT id FROM runs)');
  project.run('INSERT OR IGNORE INTO current_runs SELECT analysis, max(id) FROM runs GROUP BY analysis');
  project.run(
    `DELETE FROM arrays WHERE (owner GLOB 'corpus until run *' OR owner GLOB 'preparation *')
     AND NOT EXISTS (SELECT 1 FROM runs)`,
  );
  return { runs: runs.length, models: models.length };
}

export function dropDocuments(
  project: Project,
  documents: number[],
  { reason, cause }: Pick<RecordOutcome, 'reason' | 'cause'> = {
    reason: 'Its document is no longer in the project.',
  },
): void {
  const ids = bind(documents);
  project.run(
    `UPDATE ledger SET outcome = 'excluded', reason = @reason, cause = @cause, document = NULL, points = NULL
     WHERE document IN ${LISTED}`,
    { ...ids, reason, cause: cause ?? null },
  );
  project.run(
    `DELETE FROM links WHERE NOT listed AND origin AND source IN (SELECT key FROM documents WHERE id IN ${LISTED})`,
    ids,
  );
  forgetDocuments(project, documents);
  project.run(`DELETE FROM documents WHERE id IN ${LISTED}`, ids);
}

/** Where the record that a document was made from is gone, its first copy takes the place. */
export function promoteCopies(project: Project, documents: number[]): void {
  const heirs = `SELECT min(id) FROM ledger WHERE document IN ${LISTED} AND points IS NULL
    GROUP BY document HAVING NOT max(outcome = 'kept')`;
  warnOfOtherTexts(
    project,
    project.column(`SELECT document FROM ledger WHERE id IN (${heirs})`, bind(documents)),
  );
  project.run(
    `UPDATE ledger SET outcome = 'kept', reason = '', cause = NULL WHERE id IN (${heirs})`,
    bind(documents),
  );
}

export function warnOfOtherTexts(project: Project, documents: number[]): void {
  project.run(
    `INSERT OR IGNORE INTO notices SELECT DISTINCT source, @message FROM ledger JOIN sources ON sources.id = source
     WHERE document IN ${LISTED} AND version_of IS NULL AND cause = 'other-text'`,
    { ...bind(documents), message: OTHER_TEXT },
  );
}

/** Drops the spellings that no document has any more, and the steps of the history that name what is gone. */
export function dropDanglingReferences(project: Project): void {
  project.run(
    `DELETE FROM parties WHERE NOT EXISTS (SELECT 1 FROM participants WHERE party = parties.id)
     AND id NOT IN (SELECT party FROM person_names UNION ALL SELECT party FROM party_moves UNION ALL SELECT anchor FROM party_moves
       UNION ALL SELECT party FROM owner_parents UNION ALL SELECT parent FROM owner_parents)`,
  );
  const has = (table: string, id: unknown): boolean =>
    project.value(`SELECT 1 FROM ${table} WHERE id = ?`, id) !== undefined;
  const applies = ({ table, key, row }: Change): boolean => {
    if (['labels', 'tags', 'rejections', 'recall_draws', 'notes'].includes(table))
      return has('documents', [key].flat()[0]);
    if (table === 'findings') return !row || has('documents', row.document);
    if (table === 'work_versions' || table === 'work_conflicts')
      return !row?.document || has('documents', row.document);
    if (table === 'sample') return has('documents', key) && (!row || has('models', row.model));
    if (table === 'cluster_annotations') return has('runs', [key].flat()[0]);
    if (table === 'unplaced_annotations') return !row?.run || has('runs', row.run);
    if (table === 'owner_parents') return has('parties', key) && (!row || has('parties', row.parent));
    if (table === 'party_moves' || table === 'person_names') return has('parties', key);
    return table !== 'current_runs' || has('runs', row?.run ?? null);
  };
  for (const { id, changes } of project.rows<{ id: number; changes: string }>(
    'SELECT id, changes FROM edits',
  )) {
    const all = JSON.parse(changes) as Change[];
    const left = all.filter(applies);
    if (left.length === all.length) continue;
    if (left.length === 0) project.run('DELETE FROM edits WHERE id = ?', id);
    else project.run('UPDATE edits SET changes = ? WHERE id = ?', JSON.stringify(left), id);
  }
}

/** Runs since then read what the files alone no longer give. */
export function tieRunsToProject(project: Project, since = ''): void {
  project.run('UPDATE runs SET needs_project = 1 WHERE at >= ?', since);
}

export function isTiedToProject(project: Project, run: number): boolean {
  return project.value('SELECT needs_project FROM runs WHERE id = ?', run) === 1;
}

export function firstImportOf(project: Project, input: string): string | undefined {
  return project.value('SELECT at FROM imports WHERE instr(request, ?) ORDER BY at', JSON.stringify(input));
}

/** With their documents, links, series and labels. */
export function deleteSources(project: Project, sources: number[]): void {
  const ids = bind(sources);
  const documents = findDocumentsOnlyIn(project, sources);
  deleteResults(project, findResults(project, documents));
  withdrawSeries(project, sources);
  withdrawLabels(project, sources);
  const held = project.column<number>(`DELETE FROM ledger WHERE source IN ${LISTED} RETURNING document`, ids);
  dropDocuments(project, documents);
  project.run(`DELETE FROM links WHERE origin IN ${LISTED}`, ids);
  for (const table of ['notices', 'label_conflicts'])
    project.run(`DELETE FROM ${table} WHERE source IN ${LISTED}`, ids);
  project.run(`DELETE FROM sources WHERE id IN ${LISTED}`, ids);
  promoteCopies(project, held);
  forgetShiftedSeries(project);
  forgetStamps(project);
  dropLinksOfUnknownOrigin(project);
  dropDanglingReferences(project);
}
