import { isAbsolute, toNamespacedPath } from 'node:path';
import Database from 'better-sqlite3';

/** Node gives Windows the prefix that lifts its limit of 260 characters, and SQLite does not. */
export function sqlitePath(path: string): string {
  return isAbsolute(path) ? toNamespacedPath(path) : path;
}

export function connect(path: string, options: Database.Options): Database.Database {
  return new Database(sqlitePath(path), options);
}
