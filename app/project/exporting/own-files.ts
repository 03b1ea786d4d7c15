import { createHash } from 'node:crypto';
import { createReadStream, existsSync, realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { storedPathExists } from '../../paths/shares.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Project } from '../../store/project.ts';
import { listSourcesLike } from '../../store/exporting/provenance.ts';

/** Paths do not tell: links, mounts and letter case give one file many. */
export function isSameFile(first: string, second: string): boolean {
  if (!existsSync(first) || !existsSync(second)) return false;
  const [left, right] = [first, second].map((path) => statSync(path, { bigint: true }));
  // Some network and cloud drives on Windows number no file.
  if (left.ino === 0n && right.ino === 0n) return left.size === right.size && left.mtimeNs === right.mtimeNs;
  return left.dev === right.dev && left.ino === right.ino;
}

async function isSource(project: Project, path: string): Promise<boolean> {
  const sources = listSourcesLike(project, basename(path), statSync(path).size);
  const isThere = (source: { path: string }): boolean => storedPathExists(source.path, [path]);
  if (sources.some((source) => isThere(source) && isSameFile(source.path, path))) return true;
  // A source that was moved since the import is known by its content.
  const moved = sources.filter((source) => !isThere(source));
  if (moved.length === 0) return false;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  const sha256 = hash.digest('hex');
  return moved.some((source) => source.sha256 === sha256);
}

/** An open project also lives in the journal beside it, and is guarded by its lock. */
function isProject({ path }: Project, out: string): boolean {
  const real = existsSync(path) ? realpathSync(path) : path;
  const files = [real, `${real}-wal`, `${real}-shm`, real.replace(/(?:\.skein)?$/, '.skein-lock')];
  return files.some((file) => isSameFile(out, file));
}

export async function refuseOwnFile(project: Project, out: string): Promise<void> {
  if (existsSync(out) && (isProject(project, out) || (await isSource(project, out))))
    throw new SkeinError('input', `${out} is the project or one of its sources; export to another file.`);
}
