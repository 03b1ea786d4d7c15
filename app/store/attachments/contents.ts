import { hash } from 'node:crypto';
import { zstdDecompressSync } from 'node:zlib';
import { joinCuts } from '../../packing/runs.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Cut, Packed, PackedFile } from '../../protocol/originals.ts';
import { supplyText } from '../load-files/supplied-text.ts';
import type { Project } from '../project.ts';

/** A row of `file_contents` or of `originals`. */
export interface StoredBytes {
  sha256: Buffer;
  cuts: string | null;
  compressed: Buffer;
}

export function storePackedFile(project: Project, file: PackedFile): number {
  if (file.stored !== undefined) return file.stored;
  const sha256 = Buffer.from(file.sha256, 'hex');
  const { bytes, readAs } = file;
  const insert = 'INSERT INTO files (sha256, bytes, type, outcome) VALUES (?, ?, ?, ?)';
  const id =
    project.value<number>('SELECT id FROM files WHERE sha256 = ?', sha256) ??
    Number(project.run(insert, sha256, bytes, readAs ?? '', readAs ? 'read' : null).lastInsertRowid);
  if (file.charset)
    project.run(
      'UPDATE files SET charset = ? WHERE id = ? AND charset IS NULL',
      file.charset.toWellFormed(),
      id,
    );
  if (file.suppliedText) supplyText(project, id, file.suppliedText);
  if (project.value('SELECT 1 FROM file_contents WHERE file = ?', id) === undefined) {
    const sql = 'INSERT INTO file_contents (file, cuts, compressed) VALUES (?, ?, ?)';
    project.run(sql, id, storeCuts(project, file), file.compressed);
  }
  return id;
}

/** Stores the files that were cut out, and returns the value for `cuts`. */
export function storeCuts(project: Project, { cuts }: Packed): string | null {
  return cuts
    ? JSON.stringify(cuts.map((cut) => ({ ...cut, file: storePackedFile(project, cut.file) })))
    : null;
}

/** Undefined for a file that is only a member of an archive. */
export function readFileContent(project: Project, file: number): Buffer | undefined {
  const sql = 'SELECT sha256, cuts, compressed FROM file_contents JOIN files ON id = file WHERE file = ?';
  const row = project.row<StoredBytes>(sql, file);
  return row && restoreBytes(project, row);
}

export function restoreBytes(project: Project, { sha256, cuts, compressed }: StoredBytes): Buffer {
  const rest = zstdDecompressSync(compressed);
  const read = (file: number): Buffer => readFileContent(project, file) ?? refuseDamaged(project);
  const bytes = cuts === null ? rest : joinCuts(rest, JSON.parse(cuts) as Cut<number>[], read);
  return sha256.equals(hash('sha256', bytes, 'buffer')) ? bytes : refuseDamaged(project);
}

function refuseDamaged({ path }: Project): never {
  throw new SkeinError(
    'project',
    `${path} is damaged: a message or file in it no longer matches its checksum. Import the sources into a new project.`,
  );
}
