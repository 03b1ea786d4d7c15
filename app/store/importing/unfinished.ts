import type { ImportRequest } from '../../protocol/importing.ts';
import { pathsOf } from '../../requests/importing.ts';
import type { Project } from '../project.ts';
import { stemOf } from './sources.ts';

export interface UnfinishedImport {
  id: number;
  request: ImportRequest;
  /** The files and folders that no later import has read whole. */
  unread: string[];
  takenOut: string[];
}

export function hasUnfinishedImport(project: Project): boolean {
  return project.value('SELECT 1 FROM imports WHERE NOT finished') !== undefined;
}

export function listUnfinishedImports(project: Project): UnfinishedImport[] {
  return project
    .rows<{ id: number; request: string; unread: string | null; taken_out: string }>(
      'SELECT rowid AS id, request, unread, taken_out FROM imports WHERE NOT finished ORDER BY turn, rowid',
    )
    .map((row) => {
      const request = JSON.parse(row.request) as ImportRequest;
      const paths = pathsOf(request);
      const left = row.unread === null ? paths : (JSON.parse(row.unread) as string[]);
      // The request follows a source that is moved or taken out.
      const stands = left.every((file) => paths.some((path) => file.startsWith(path)));
      return {
        id: row.id,
        request,
        unread: stands ? left : paths,
        takenOut: JSON.parse(row.taken_out) as string[],
      };
    });
}

/** With nothing unread, the import is finished. */
export function setUnread(project: Project, id: number, unread: string[]): void {
  const sql = 'UPDATE imports SET unread = ?, finished = ? WHERE rowid = ?';
  project.run(sql, JSON.stringify(unread), Number(unread.length === 0), id);
}

export function addTakenOut(project: Project, id: number, source: string): void {
  project.run(`UPDATE imports SET taken_out = json_insert(taken_out, '$[#]', ?) WHERE rowid = ?`, source, id);
}

/** Each record of an input that has a document, with its place in the input, wherever that input lies. */
export function listPlacedRecords(project: Project, input: string): string[] {
  return project.column(
    `SELECT json_array(replace(substr(path, length(@input) + 1), '\\', '/'), position, document)
     FROM ledger JOIN sources ON sources.id = source
     WHERE substr(path, 1, length(@input)) = @input AND substr(path, length(@input) + 1, 1) IN ('', '/', '\\', '!')
       AND document NOT NULL`,
    { input: stemOf(input) },
  );
}
