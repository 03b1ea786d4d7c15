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

const BODY_FIELDS = {
  title: 'SELECT title FROM documents WHERE id = ?',
  text: 'SELECT text FROM bodies WHERE document = ?',
  claims: 'SELECT claims FROM bodies WHERE document = ?',
};

/** For a pass over the corpus: two single values come in half the time of one row. */
export function readField(project: Project, id: number, field: keyof Body): string {
  return project.value<string>(BODY_FIELDS[field], id) ?? '';
}

export function readRemoved(project: Project, id: number): RemovedSpan[] {
  return JSON.parse(
    project.value<string>('SELECT spans FROM cleaning WHERE document = ?', id) ?? '[]',
  ) as RemovedSpan[];
}

/** `spans` are JSON, or empty where nothing is removed. */
export function saveRemoved(project: Project, documents: Int32Array, spans: string[]): void {
  const sql = 'INSERT INTO cleaning VALUES (?, ?) ON CONFLICT DO UPDATE SET spans = excluded.spans';
  documents.forEach((id, at) => {
    if (spans[at]) project.run(sql, id, spans[at]);
    else project.run('DELETE FROM cleaning WHERE document = ?', id);
  });
}

/** From here until the next preparation, what was worked out from the corpus is out of date. */
export function outdatePreparation(project: Project): void {
  project.run('UPDATE preparation SET stale = 1');
}

export interface Preparation<Details> extends LinkTally {
  hash: string;
  details: Details;
}

export function savePreparation(
  project: Project,
  preparation: Preparation<unknown>,
  arrays: Record<string, StoredArray>,
): void {
  project.write(['corpus'], () => {
    replacePreparation(project, preparation);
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
