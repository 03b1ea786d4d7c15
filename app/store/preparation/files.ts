import type { Project } from '../project.ts';

export interface CarriedFile {
  id: number;
  type: string;
  bytes: number;
  characters: number;
  /** JSON: the ids of the documents that carry it. */
  documents: string;
}

/** In the order of their digests, since ids follow the order in which reading happened to finish. */
export function readCarriedFiles(project: Project): CarriedFile[] {
  return project.rows(
    `SELECT files.id, files.type, files.bytes, files.characters, json_group_array(DISTINCT document) AS documents
     FROM files JOIN attachments ON file = files.id GROUP BY files.id ORDER BY files.sha256`,
  );
}

/** Its first `length` characters, or nothing where it has no text or was removed. */
export function readFileOpening(project: Project, file: number, length: number): string {
  return (
    project.value<string>('SELECT substr(text, 1, ?) FROM file_texts WHERE file = ?', length, file) ?? ''
  );
}

export function isMessage(project: Project, document: number): boolean {
  return project.value('SELECT kind FROM documents WHERE id = ?', document) === 'mail';
}

/** The name under which the document carries the file. */
export function readFileName(project: Project, document: number, file: number): string | undefined {
  return project.value('SELECT name FROM attachments WHERE document = ? AND file = ?', document, file);
}
