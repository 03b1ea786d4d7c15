// The files inside archives. They have no content of their own, and are unpacked when they are wanted.

import type { Project } from '../project.ts';

export interface Member {
  name: string;
  file: number;
}

export function findTriedFile(project: Project, sha256: string): number | undefined {
  return project.value('SELECT id FROM files WHERE sha256 = unhex(?) AND outcome NOT NULL', sha256);
}

/** Finds or adds its row of `files`. */
export function addMemberFile(project: Project, sha256: string, bytes: number): number {
  return (
    project.value<number>('SELECT id FROM files WHERE sha256 = unhex(?)', sha256) ??
    Number(
      project.run('INSERT INTO files (sha256, bytes) VALUES (unhex(?), ?)', sha256, bytes).lastInsertRowid,
    )
  );
}

export function saveMembers(project: Project, archive: number, members: Member[]): void {
  for (const [position, { name, file }] of members.entries())
    project.run(
      'REPLACE INTO file_members VALUES (?, ?, ?, ?)',
      archive,
      position,
      name.toWellFormed(),
      file,
    );
}

/** These and all that is inside them, as often as each occurs. Counting stops just past `limit`. */
export function countWithin(project: Project, members: Member[], limit: number): number {
  const sql = `WITH RECURSIVE tree (file) AS (
      SELECT value FROM json_each(?)
      UNION ALL SELECT file_members.file FROM tree JOIN file_members ON archive = tree.file LIMIT ?)
    SELECT count(*) FROM tree`;
  return project.value<number>(sql, JSON.stringify(members.map(({ file }) => file)), limit + 1) ?? 0;
}

/** One that holds the file, and that a document still carries. */
export function findArchiveOf(project: Project, file: number): number | undefined {
  const sql = `SELECT archive FROM file_members WHERE file = ?
    ORDER BY EXISTS (SELECT 1 FROM attachments WHERE attachments.file = archive) DESC LIMIT 1`;
  return project.value(sql, file);
}

const UNLISTED = `SELECT id, document, name, file FROM attachments AS packed
  WHERE file IN (SELECT archive FROM file_members)
    AND NOT EXISTS (SELECT 1 FROM attachments WHERE document = packed.document AND parent = packed.id)`;

/** Gives each document a row of `attachments` for every file inside its archives, named by its path. */
export function listMembersAsAttachments(project: Project): void {
  while (project.value(UNLISTED) !== undefined)
    project.write([], () => {
      project.run(`INSERT OR IGNORE INTO unindexed SELECT document FROM (${UNLISTED})`);
      project.run(`INSERT INTO attachments (document, name, file, parent)
        SELECT document, packed.name || '/' || member.name, member.file, id
        FROM (${UNLISTED}) AS packed JOIN file_members AS member ON archive = packed.file ORDER BY id, position`);
    });
}
