import { hash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join, toNamespacedPath } from 'node:path';
import { refuseUnusableName } from '../paths/file-name.ts';
import { renameOver } from '../paths/held-files.ts';
import { SkeinError } from '../protocol/errors.ts';
import { explainWriteFault } from './output.ts';

export interface WrittenFile {
  /** Within the folder, with forward slashes. */
  path: string;
  bytes: number;
  sha256: string;
}

export type AddFile = (path: string, content: string | Uint8Array) => WrittenFile;

/** Fails now what would otherwise fail after the long work. */
export function checkNewFolder(path: string): void {
  refuseUnusableName(path);
  try {
    accessSync(dirname(path), constants.W_OK);
    if (existsSync(path) && (!statSync(path).isDirectory() || readdirSync(path).length > 0))
      throw new SkeinError('input', `${path} is there already; name a new or empty folder.`);
  } catch (error) {
    throw explainWriteFault(error, path);
  }
}

/** The folder appears whole or not at all, and takes the place of nothing but an empty one. */
export async function writeFolder<Result>(
  path: string,
  fill: (add: AddFile, draft: string) => Promise<Result>,
): Promise<Result> {
  let draft: string | undefined;
  try {
    // Unlike its other functions, Node's mkdtemp does not lift Windows' limit on the length of a path.
    const prefix = toNamespacedPath(join(dirname(path), `.${basename(path)}.skein-part-`));
    const folder = (draft = await mkdtemp(prefix));
    const add: AddFile = (name, content) => {
      const bytes = typeof content === 'string' ? Buffer.from(content) : content;
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes, { mode: 0o600, flag: 'wx' });
      return { path: name, bytes: bytes.length, sha256: hash('sha256', bytes) };
    };
    const result = await fill(add, folder);
    checkNewFolder(path);
    // Windows renames nothing onto a folder, however empty.
    if (existsSync(path)) await rmdir(path);
    renameOver(draft, path);
    return result;
  } catch (error) {
    if (draft !== undefined) await rm(draft, { recursive: true, force: true, maxRetries: 5 });
    throw explainWriteFault(error, path);
  }
}
