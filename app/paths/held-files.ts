// Windows neither deletes nor replaces a file that is open, and virus scanners and indexers open each new one briefly.

import { renameSync, unlinkSync } from 'node:fs';

const HELD = ['EBUSY', 'EPERM', 'EACCES'];
/** About three seconds in all. */
const PAUSES_MS = [10, 30, 60, 100, 200, 400, 800, 1400];

function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException).code);
}

function onceReleased(change: () => void): void {
  for (const pause of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      change();
      return;
    } catch (error) {
      if (!HELD.includes(codeOf(error))) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  change();
}

export function renameOver(from: string, to: string): void {
  onceReleased(() => renameSync(from, to));
}

/** A file that is not there is no fault. */
export function removeFile(path: string): void {
  try {
    onceReleased(() => unlinkSync(path));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}
