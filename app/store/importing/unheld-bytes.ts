import { hash } from 'node:crypto';
import { compress } from '../../packing/compress.ts';
import { MAX_HEADER_BYTES } from '../../protocol/limits.ts';
import type { OriginalForm } from '../../protocol/originals.ts';
import { restoreBytes, type StoredBytes } from '../attachments/contents.ts';
import type { Project } from '../project.ts';

type Carrier = StoredBytes & { line: number; document: number; form: OriginalForm };

const ATTACHED = /, attached message \d+$/;

const HELD_FILES = `WITH RECURSIVE held(file) AS (
  SELECT file FROM attachments WHERE file NOT NULL
  UNION SELECT value ->> 'file' FROM originals INDEXED BY originals_with_cuts, json_each(cuts) WHERE cuts NOT NULL
  UNION SELECT value ->> 'file' FROM held JOIN file_contents USING (file), json_each(cuts)
  UNION SELECT file_members.file FROM held JOIN file_members ON archive = held.file
) SELECT file FROM held`;

/**
 * A message that carried a removed one has that one's bytes among its own, so its original is cut down to the
 * headers, and it loses its attached messages as files. Returns how many lost an original.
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
      const sql = `SELECT ledger.id AS line, document, form, sha256, cuts, compressed
        FROM ledger JOIN originals ON originals.id = original WHERE ${place} AND form != 'headers'`;
      for (const row of project.rows<Carrier>(sql, source, outer)) {
        const headers = row.form === 'mime' ? storeHeaders(project, restoreBytes(project, row)) : null;
        project.run('UPDATE ledger SET original = ? WHERE id = ?', headers, row.line);
        lost.add(row.document);
      }
    }
  }
  return lost.size;
}

function storeHeaders(project: Project, message: Buffer): number {
  const end = message.toString('latin1', 0, MAX_HEADER_BYTES).search(/\n\r?\n/);
  const headers = message.subarray(0, end + 1);
  const sql = `INSERT INTO originals (form, sha256, compressed) VALUES ('headers', ?, ?)`;
  return Number(project.run(sql, hash('sha256', headers, 'buffer'), compress(headers)).lastInsertRowid);
}

/** Deletes the originals and files that no document has, with their members and texts. Whether there were any. */
export function dropUnheldBytes(project: Project): boolean {
  project.run(
    'UPDATE ledger SET original = NULL, frame = NULL WHERE document IS NULL AND ifnull(original, frame) NOT NULL',
  );
  const originals = project.run(
    'DELETE FROM originals WHERE id NOT IN (SELECT original FROM ledger WHERE original NOT NULL)',
  ).changes;
  const files = project.run(`DELETE FROM files WHERE id NOT IN (${HELD_FILES})`).changes;
  return originals + files > 0;
}
