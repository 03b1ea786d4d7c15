import type { RemovedSpan } from '../../protocol/documents.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import { loadArrays, saveArrays, type StoredArray } from '../arrays.ts';
import type { Project } from '../project.ts';

export const PREPARED_ARRAYS = 'preparation';

export interface Body {
  title: string;
  text: string;
  claims: string;
}

/** Empty for a document that another process has removed. */
export function readBody(project: Project, id: number): Body {
  const sql = 'SELECT title, text, claims FROM documents JOIN bodies ON document = id WHERE id = ?';
  return project.row<Body>(sql, id) ?? { title: '', text: '', claims: '' };
}

export function readRemoved(project: Project, id: number): RemovedSpan[] {
  return JSON.parse(
    project.value<string>('SELECT spans FROM cleaning WHERE document = ?', id) ?? '[]',
  ) as RemovedSpan[];
}

/** From here until the next preparation, what was worked out from the corpus is out of date. */
export function outdatePreparation(project: Project): void {
  project.run('UPDATE preparation SET stale = 1');
}

export interface Preparation<Details> extends LinkTally {
  hash: string;
  details: Details;
}

export interface PreparedTables {
  /** Row to document id. The rest go by row. */
  documents: Int32Array;
  /** JSON: RemovedSpan[]. Empty where nothing is removed. */
  spans: string[];
}

export function savePreparation(
  project: Project,
  preparation: Preparation<unknown>,
  { documents, spans }: PreparedTables,
  arrays: Record<string, StoredArray>,
): void {
  project.write(['corpus'], () => {
    project.run('DELETE FROM cleaning');
    replacePreparation(project, preparation);
    documents.forEach((id, row) => {
      if (spans[row]) project.run('INSERT INTO cleaning VALUES (?, ?)', id, spans[row]);
    });
    saveArrays(project, PREPARED_ARRAYS, arrays);
  });
}

export function replacePreparation(
  project: Project,
  { hash, links, outsideLinks, details }: Preparation<unknown>,
): void {
  project.run('DELETE FROM preparation');
  // Worked out again when next asked for.
  project.run(`DELETE FROM arrays WHERE owner GLOB 'overlap *'`);
  project.run(
    'INSERT INTO preparation VALUES (?, ?, ?, 0, ?)',
    hash,
    links,
    outsideLinks,
    JSON.stringify(details),
  );
}

/** Undefined until the corpus has been prepared as it now is. */
export function readPreparation<Details>(project: Project): Preparation<Details> | undefined {
  const row = project.row<Preparation<string>>(
    'SELECT hash, links, outside_links AS outsideLinks, details FROM preparation WHERE NOT stale',
  );
  return row && { ...row, details: JSON.parse(row.details) as Details };
}

export function readPreparedArrays<Arrays extends Record<keyof Arrays, StoredArray>>(
  project: Project,
  names?: readonly (keyof Arrays)[],
): Arrays | undefined {
  return loadArrays<Arrays>(project, PREPARED_ARRAYS, names);
}
