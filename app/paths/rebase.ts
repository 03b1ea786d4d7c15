// Stored paths are those of the system that made the import, which need not be this one.

import { posix, win32 } from 'node:path';

function systemOf(path: string): typeof posix {
  return path.startsWith('/') ? posix : win32;
}

/** The file on disk: for a member of an archive, the archive. */
export function fileOf(path: string): string {
  return path.split('!/')[0];
}

/** The names from `root` down to a file on disk, and what follows them for a member of an archive. */
export function stepsFrom(root: string, path: string): { names: string[]; member: string } {
  const rest = path.slice(root.length);
  const file = fileOf(rest);
  return { names: file.split(systemOf(root).sep).filter(Boolean), member: rest.slice(file.length) };
}

/** Where `path`, which is `from` or inside it, lies once that has moved to `to`. */
export function rebase(path: string, from: string, to: string): string {
  const { names, member } = stepsFrom(from, path);
  return (names.length > 0 ? systemOf(to).join(to, ...names) : to) + member;
}

/** Where `root` has moved, if `path` inside it is now `moved` and has kept its place there. */
export function movedRoot(root: string, path: string, moved: string): string | undefined {
  const { names, member } = stepsFrom(root, path);
  const file = moved.slice(0, moved.length - member.length);
  const candidate = names.reduce((folder) => systemOf(moved).dirname(folder), file);
  return rebase(path, root, candidate) === moved ? candidate : undefined;
}

export function lastName(path: string): string {
  return systemOf(path).basename(path);
}
