import { existsSync, statSync, writeFileSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { refuseUnusableName } from '../paths/file-name.ts';
import { removeFile } from '../paths/held-files.ts';
import { SkeinError } from '../protocol/errors.ts';
import { connect, sqlitePath } from './connect.ts';
import { refuseIfCutShort } from './cut-short.ts';
import { explainCreationError, explainStoreError, isDiskFault } from './failures.ts';
import { digestOf } from './fingerprint-digest.ts';
import { type Migration, MIGRATIONS } from './migrations.ts';
import { defineIndexFunctions } from './search/index-functions.ts';
import { defineTimeFunctions } from './time-zone/time-zone.ts';

export const IN_MEMORY = ':memory:';

/** "Skn1" */
const APPLICATION_ID = 0x536b6e31;
const WAIT_FOR_WRITER_MS = 60_000;
export const CACHE_KIB = 65_536;
export const CHECKPOINT_PAGES = 8192;

export interface OpenOptions {
  create?: boolean;
  migrations?: readonly Migration[];
}

/** Opens a project file in the newest format. A file that is anything else is left untouched. */
export function openFile(
  path: string,
  { create = false, migrations = MIGRATIONS }: OpenOptions,
): Database.Database {
  const isNew = path !== IN_MEMORY && ensureFile(path, create);
  let database: Database.Database | undefined;
  try {
    if (path !== IN_MEMORY) refuseIfCutShort(path, WAIT_FOR_WRITER_MS);
    database = connect(path, { timeout: WAIT_FOR_WRITER_MS });
    const format = readFormat(database, path, create || path === IN_MEMORY, migrations.length);
    configure(database);
    if (format < migrations.length) migrate(database, path, format, migrations);
    return database;
  } catch (error) {
    database?.close();
    if (isNew && isDiskFault(error)) deleteFile(path);
    throw explainStoreError(error, path);
  }
}

export function deleteFile(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) removeFile(path + suffix);
}

/** Deletes the copies that migrations left beside a project. */
export function deleteBackups(path: string): void {
  if (path === IN_MEMORY) return;
  for (let format = 1; format < MIGRATIONS.length; format++) {
    const backup = backupOf(path, format);
    try {
      deleteFile(backup);
    } catch (error) {
      throw new SkeinError('project', `${backup} holds these documents too; delete it, and try again.`, {
        cause: error,
      });
    }
  }
}

function backupOf(path: string, format: number): string {
  return `${path}.format-${format}.backup`;
}

/** Returns whether the file had to be made. */
function ensureFile(path: string, create: boolean): boolean {
  try {
    if (create && !existsSync(path)) refuseUnusableName(path);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory()) throw new SkeinError('project', `${path} is a folder, not a Skein project.`);
    if (found) return false;
    if (!create) throw new SkeinError('project', `There is no project at ${path}.`);
    // SQLite gives its journal files the same mode.
    writeFileSync(path, '', { mode: 0o600, flag: 'a' });
    return true;
  } catch (error) {
    throw explainCreationError(error, path);
  }
}

function formatOf(database: Database.Database): number {
  return database.pragma('user_version', { simple: true }) as number;
}

function readFormat(database: Database.Database, path: string, create: boolean, newest: number): number {
  const application = database.pragma('application_id', { simple: true });
  const blank = application === 0 && database.pragma('schema_version', { simple: true }) === 0;
  if (application !== APPLICATION_ID && !(blank && create)) {
    throw new SkeinError('project', `${path} is not a Skein project.`);
  }
  const format = formatOf(database);
  if (format > newest) {
    throw new SkeinError(
      'project',
      `${path} was saved by a newer Skein (format ${format}; this one reads up to ${newest}), so update Skein to open it.`,
    );
  }
  return format;
}

function configure(database: Database.Database): void {
  database.pragma('page_size = 8192');
  database.pragma('journal_mode = WAL');
  // An edit that was shown as saved must outlast a power cut. On macOS only fullfsync reaches the disk.
  database.pragma('synchronous = FULL');
  database.pragma('fullfsync = ON');
  // An import changes the same pages of its indexes in batch after batch, and each checkpoint writes them again.
  database.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  database.pragma('foreign_keys = ON');
  database.pragma(`cache_size = -${CACHE_KIB}`);
  // Corpus text must reach neither a temporary file nor the file's free pages.
  database.pragma('temp_store = MEMORY');
  database.pragma('secure_delete = ON');
  defineIndexFunctions(database);
  defineTimeFunctions(database);
  database.function('digest_of', digestOf);
}

function backUp(database: Database.Database, backup: string): void {
  try {
    writeFileSync(backup, '', { mode: 0o600 });
    database.prepare('VACUUM INTO ?').run(sqlitePath(backup));
  } catch (error) {
    // Part of a copy would pass for a backup.
    if (isDiskFault(error)) deleteFile(backup);
    throw explainCreationError(error, backup);
  }
}

function migrate(
  database: Database.Database,
  path: string,
  from: number,
  migrations: readonly Migration[],
): void {
  if (from > 0) backUp(database, backupOf(path, from));
  const step = database.transaction((format: number) => {
    // Another process may have got there first.
    if (formatOf(database) !== format) return;
    const migration = migrations[format];
    if (typeof migration === 'string') database.exec(migration);
    else migration(database);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${format + 1}`);
  });
  for (let format = from; format < migrations.length; format++) step.immediate(format);
}
