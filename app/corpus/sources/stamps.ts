// As in git, a file whose size, times and number have stayed is taken to have the same bytes.

import { type Stats, statSync } from 'node:fs';
import type { DiskFile } from './files.ts';

/** The coarsest file systems count in steps of two seconds, and would not show a second change within one. */
const SETTLING_MS = 2500;

/** Undefined for a file that has only just changed. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | undefined {
  const age = Date.now() - Math.max(mtimeMs, ctimeMs);
  return age > SETTLING_MS ? `${size} ${Math.floor(mtimeMs)} ${Math.floor(ctimeMs)} ${ino}` : undefined;
}

/** Passes over the files that an earlier import read, and that have not changed since. */
export interface Stamps {
  /** Of Skein, since a later one may read a file differently. */
  version: string;
  isUnchanged?: (path: string, stamp: string) => boolean;
}

/** The folder that was named decides whose mail a file holds, so its depth counts too. */
export function fullStamp({ version }: Stamps, { depth }: DiskFile, stamp: string): string {
  return `${version} ${depth} ${stamp}`;
}

export function isUnchanged(stamps: Stamps, file: DiskFile): boolean {
  if (!stamps.isUnchanged) return false;
  let stamp: string | undefined;
  try {
    stamp = stampOf(statSync(file.path));
  } catch {
    // Reading the file meets the same fault, and enters it in the ledger.
  }
  return stamp !== undefined && stamps.isUnchanged(file.path, fullStamp(stamps, file, stamp));
}
