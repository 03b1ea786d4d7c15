// Many processes may compute from a corpus, or one may change it. The lock is SQLite's own, on an empty file beside
// the project, so the system releases it when its holder is killed.

import { realpathSync, rmSync, statSync, unlinkSync } from 'node:fs';
import Database from 'better-sqlite3';
import { connect } from './connect.ts';
import { IN_MEMORY } from './file.ts';

export type Access = 'read' | 'change';

const TAKE: Record<Access, string> = {
  read: 'BEGIN; SELECT 1 FROM sqlite_schema',
  change: 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE',
};

/** Undefined while another holder is in the way. */
export function tryLockCorpus(project: string, access: Access): Disposable | undefined {
  if (project === IN_MEMORY) return { [Symbol.dispose]: () => undefined };
  const path = realpathSync(project).replace(/(?:\.skein)?$/, '.skein-lock');
  return process.platform === 'win32' ? lockOnWindows(path, access) : lock(path, access);
}

/** Windows deletes no file that SQLite has open, so only the last holder succeeds in that. */
function lockOnWindows(path: string, access: Access): Disposable | undefined {
  const database = connect(path, { timeout: 0 });
  const close = (): void => {
    database.close();
    try {
      unlinkSync(path);
    } catch {
      // Another holder has it open.
    }
  };
  if (take(database, access)) return { [Symbol.dispose]: close };
  close();
  return undefined;
}

function lock(path: string, access: Access): Disposable | undefined {
  const before = identify(path);
  const database = connect(path, { timeout: 0 });
  const taken = take(database, access);
  if (taken && before !== undefined && identify(path) === before)
    return { [Symbol.dispose]: () => release(database, before) };
  database.close();
  // The file is new, or its last holder has just deleted it, and a lock on a deleted file keeps nobody out.
  return taken ? lock(path, access) : undefined;
}

function identify(path: string): bigint | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}

function take(database: Database.Database, access: Access): boolean {
  try {
    database.exec(TAKE[access]);
    return true;
  } catch (error) {
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return false;
    database.close();
    throw error;
  }
}

/** The last holder deletes the file, so that a project at rest is one file. */
function release(database: Database.Database, identity: bigint): void {
  const path = database.name;
  database.exec('ROLLBACK');
  if (identify(path) === identity && take(database, 'change') && identify(path) === identity) rmSync(path);
  database.close();
}
