// The reviewer's name is kept with the user's account: in the project file it would sign a colleague's work on a copy.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import type { Project } from '../project.ts';

function nameFile(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  return join(XDG_CONFIG_HOME ?? APPDATA ?? join(homedir(), '.config'), 'skein', 'reviewer.txt');
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // An account in a container may have no name.
    return 'unnamed';
  }
}

export function readReviewer(project: Project): string {
  const file = nameFile();
  return project.reviewer ?? ((existsSync(file) && readFileSync(file, 'utf8').trim()) || accountName());
}

/** An empty name brings back the account's. */
export function saveReviewer(name: string): void {
  mkdirSync(dirname(nameFile()), { recursive: true });
  writeFileSync(nameFile(), name);
}

/** Who is working, and the time in ISO 8601. */
export function stamp(project: Project): { by: string; at: string } {
  return { by: readReviewer(project), at: new Date().toISOString() };
}

/** Null on work from format 1. */
export interface StampColumns {
  made_by: string | null;
  made_at: string | null;
}

export function stampColumns(project: Project): { made_by: string; made_at: string } {
  const { by, at } = stamp(project);
  return { made_by: by, made_at: at };
}
