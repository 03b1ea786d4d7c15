// SQLite reads the missing part of a last page as zeros, and notices only when it needs what stood there.

import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { SkeinError } from '../protocol/errors.ts';
import { connect } from './connect.ts';

const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
/** The page at this offset is kept for locks, and never written. */
const LOCK_OFFSET = 2 ** 30;

function logOf(path: string): string {
  return `${realpathSync(path)}-wal`;
}

function hasLog(path: string): boolean {
  return (statSync(logOf(path), { throwIfNoEntry: false })?.size ?? 0) > 0;
}

function pagesInLog(path: string, pageBytes: number): Set<number> {
  const pages = new Set<number>();
  if (!hasLog(path)) return pages;
  const log = openSync(logOf(path), 'r');
  try {
    const page = Buffer.alloc(4);
    for (let at = LOG_HEADER_BYTES; readSync(log, page, 0, 4, at) === 4; at += FRAME_HEADER_BYTES + pageBytes)
      pages.add(page.readUInt32BE());
    return pages;
  } finally {
    closeSync(log);
  }
}

/** Pages past the file's end may wait in the write-ahead log. Call it in a transaction, which keeps them there. */
function lacksPages(database: Database.Database, path: string): boolean {
  const pages = database.pragma('page_count', { simple: true }) as number;
  const pageBytes = database.pragma('page_size', { simple: true }) as number;
  const { size } = statSync(path);
  // SQLite takes a file of one byte for an empty one.
  if (pages === 0) return size === 1;
  const whole = Math.floor(size / pageBytes);
  if (whole >= pages) return false;
  const logged = pagesInLog(path, pageBytes).add(LOCK_OFFSET / pageBytes + 1);
  for (let page = whole + 1; page <= pages; page++) if (!logged.has(page)) return true;
  return false;
}

/** Compares sizes, and reads no page but the first. */
export function refuseIfCutShort(path: string, timeout: number): void {
  // On closing, a writer would copy the log into the file and fill the gap with zeros.
  const database = connect(path, { timeout, readonly: hasLog(path) });
  try {
    if (database.transaction(lacksPages).deferred(database, path))
      throw new SkeinError(
        'project',
        `${path} is damaged: its end is missing. Copy it again, or import into a new project.`,
      );
  } finally {
    database.close();
  }
}
