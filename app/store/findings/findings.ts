import type { Project } from '../project.ts';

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
