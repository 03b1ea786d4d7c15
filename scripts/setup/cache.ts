import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';

export const CACHE = path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'), 'skein');

export function cachePath(name: string): string {
  return path.join(CACHE, `${name}-${process.platform}-${process.arch}`);
}

/** A folder outside the checkout, filled on first use. It appears whole or not at all. */
export async function cachedFolder(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = cachePath(name);
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const draft = `${folder}.${process.pid}`;
  try {
    mkdirSync(draft);
    await fill(draft);
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

export async function withScratchFolder(work: (folder: string) => Promise<void> | void): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), 'skein-setup-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A link into a cache that was deleted would be in the way of a new download. */
export function removeLink(link: string): void {
  rmSync(link, { recursive: true, force: true });
}

export function linkFolder(target: string, link: string): void {
  removeLink(link);
  symlinkSync(target, link, 'junction');
}
