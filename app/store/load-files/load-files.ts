import type { Project } from '../project.ts';

/** A file that a document carries, at any depth. */
export interface HeldFile {
  document: number;
  file: number;
  sha256: string;
  name: string;
  type: string;
  bytes: number;
  reason: string;
  /** The document's thread, or the document itself where it is in none. */
  thread: number;
}

const AMONG = 'IN (SELECT value FROM json_each(?))';
const listOf = (ids: Iterable<number>): string => `[${[...ids].join()}]`;

/** Oldest first, and in the same order in any project that holds them. */
export function inOrderOfProduction(project: Project, documents: Iterable<number>): number[] {
  return project.column(
    `SELECT id FROM documents JOIN bodies ON document = id WHERE id ${AMONG}
     ORDER BY date NULLS LAST, title, length(text), substr(text, 1, 200), id`,
    listOf(documents),
  );
}

/** Each custodian once, that of the kept copy first, with the folder that it lay in. */
export function readCustody(project: Project, document: number): { custodians: string[]; folder: string } {
  const lines = project.rows<{ custodian: string; folder: string }>(
    "SELECT custodian, folder FROM ledger WHERE document = ? ORDER BY custodian = '', outcome != 'kept', id",
    document,
  );
  const custodians = [...new Set(lines.map(({ custodian }) => custodian))].filter(Boolean);
  return { custodians, folder: lines.at(0)?.folder ?? '' };
}

/** Every place in the project where a file of these documents stands. */
export function listPlacesOfFiles(project: Project, documents: Iterable<number>): HeldFile[] {
  return project.rows(
    `SELECT document, file, hex(files.sha256) AS sha256, name, type, bytes, reason, ifnull(group_id, document) AS thread
     FROM attachments JOIN files ON files.id = file LEFT JOIN grouping USING (document)
     WHERE file IN (SELECT file FROM attachments WHERE document ${AMONG}) ORDER BY attachments.id`,
    listOf(documents),
  );
}

/** In the spelling that the project has for each, if any. */
export function addImportedTags(project: Project, document: number, tags: string[]): void {
  for (const tag of tags)
    project.run(
      `INSERT OR IGNORE INTO tags (document, tag)
       VALUES (@document, coalesce((SELECT tag FROM tags WHERE tag = @tag), (SELECT tag FROM tags WHERE tag = @tag COLLATE NOCASE), @tag))`,
      { document, tag },
    );
}
