import type { Project } from '../project.ts';
import { SkeinError } from '../../protocol/errors.ts';

/** A row of `findings`, without its id. */
export interface FindingRow {
  document: number;
  file: string | null;
  file_name: string | null;
  passage: string;
  start: number;
  note: string;
  date: string | null;
  made_by: string;
  made_at: string;
}

export type StoredFinding = FindingRow & { id: string };

/** Those of one document, or all. */
export function readFindings(project: Project, document?: number): StoredFinding[] {
  return document === undefined
    ? project.rows('SELECT * FROM findings')
    : project.rows('SELECT * FROM findings WHERE document = ?', document);
}

export function readFinding(project: Project, id: string): StoredFinding {
  const finding = project.row<StoredFinding>('SELECT * FROM findings WHERE id = ?', id.trim());
  if (!finding) throw new SkeinError('input', `The project has no finding with the id “${id}”.`);
  return finding;
}

export function countFindings(project: Project): number {
  return project.value<number>('SELECT count(*) FROM findings') ?? 0;
}

export function isSetAside(project: Project, document: number): boolean {
  return project.value('SELECT 1 FROM set_aside WHERE document = ?', document) !== undefined;
}
