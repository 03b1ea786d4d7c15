import { hash } from 'node:crypto';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { PackedFile } from '../../protocol/originals.ts';
import type { Project } from '../project.ts';

/** Keeps the bytes, unless the project has them. Returns the file's id. */
export function storeFile(project: Project, bytes: Uint8Array): number {
  const file = { sha256: hash('sha256', bytes), bytes: bytes.length, compressed: zstdCompressSync(bytes) };
  return storePackedFile(project, file);
}

export function storePackedFile(project: Project, file: PackedFile): number {
  const sha256 = Buffer.from(file.sha256, 'hex');
  const id =
    project.value<number>('SELECT id FROM files WHERE sha256 = ?', sha256) ??
    Number(
      project.run('INSERT INTO files (sha256, bytes) VALUES (?, ?)', sha256, file.bytes).lastInsertRowid,
    );
  if (project.value('SELECT 1 FROM file_contents WHERE file = ?', id) === undefined)
    project.run('INSERT INTO file_contents (file, compressed) VALUES (?, ?)', id, file.compressed);
  return id;
}

/** Undefined for a file that is only a member of an archive. */
export function readFileContent(project: Project, file: number): Buffer | undefined {
  const compressed = project.value<Buffer>('SELECT compressed FROM file_contents WHERE file = ?', file);
  return compressed && zstdDecompressSync(compressed);
}
