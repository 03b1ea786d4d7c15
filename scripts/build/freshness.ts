import { globSync, statSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../commands.ts';

function changedAt(file: string): number {
  return statSync(path.resolve(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Whether `output` was written after every file that matches `sources`. */
export function isFresh(output: string, sources: string[]): boolean {
  return globSync(sources, { cwd: ROOT }).every((source) => changedAt(source) < changedAt(output));
}
