import type { Project } from '../project.ts';

const ATTACHED = /, attached message \d+$/;

const HELD_FILES = `WITH RECURSIVE held(file) AS (
  SELECT file FROM attachments WHERE file NOT NULL
  UNION SELECT value ->> 'file' FROM originals INDEXED BY originals_with_cuts, json_each(cuts) WHERE cuts NOT NULL
  UNION SELECT value ->> 'file' FROM held JOIN file_contents USING (file), json_each(cuts)
  UNION SELECT file_members.file FROM held JOIN file_members ON archive = held.file
) SELECT file FROM held`;

/**
 * A message that carried a removed one has that one's bytes among its own, so it loses its original, and its attached
 * messages as files. Returns how many lost an original.
 */
export function dropCarriersOfRemoved(project: Project): number {
  const removed = project.rows<{ source: number; position: string }>(
    `SELECT source, position FROM ledger WHERE document IS NULL AND cause = 'removed' AND position LIKE '%, attached message %'`,
  );
  const lost = new Set<number>();
  for (const { source, position } of removed) {
    for (let outer = position; ATTACHED.test(outer);) {
      outer = outer.replace(ATTACHED, '');
      const place = 'source = ? AND position = ? AND document NOT NULL';
      const carriers = `SELECT document FROM ledger WHERE ${place}`;
      project.run(
        `UPDATE attachments SET file = NULL WHERE document IN (${carriers}) AND parent IS NULL
         AND (SELECT type FROM files WHERE files.id = file) IN ('eml', 'msg')`,
        source,
        outer,
      );
      const sql = `UPDATE ledger SET original = NULL, frame = NULL WHERE ${place}
        AND (SELECT form FROM originals WHERE originals.id = original) != 'headers' RETURNING document`;
      for (const document of project.column<number>(sql, source, outer)) lost.add(document);
    }
  }
  return lost.size;
}

/** Deletes the originals and files that no document has, with their members and texts. Whether there were any. */
export function dropUnheldBytes(project: Project): boolean {
  project.run('UPDATE ledger SET original = NULL, frame = NULL WHERE document IS NULL AND original NOT NULL');
  const originals = project.run(
    'DELETE FROM originals WHERE id NOT IN (SELECT original FROM ledger WHERE original NOT NULL)',
  ).changes;
  const files = project.run(`DELETE FROM files WHERE id NOT IN (${HELD_FILES})`).changes;
  return originals + files > 0;
}
