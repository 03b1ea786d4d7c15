// A stopped import is finished once later ones have read all its files, under whatever request or name.

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { listFiles } from '../../corpus/sources/files.ts';
import { storedPathExists } from '../../paths/shares.ts';
import { absolutePath } from '../../paths/spelling.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import { isInside, pathsOf } from '../../requests/importing.ts';
import type { SkippedFile } from '../../protocol/ledger.ts';
import { eachSkippedFile } from '../../store/importing/ledger.ts';
import type { Project } from '../../store/project.ts';
import { listFileHashes } from '../../store/exporting/provenance.ts';
import { listSourcesOf } from '../../store/importing/sources.ts';
import {
  addTakenOut,
  listPlacedRecords,
  listUnfinishedImports,
  setUnread,
} from '../../store/importing/unfinished.ts';

const NARROWING = ['sheet', 'cpc', 'fromYear', 'toYear'] as const;

function takesAsMuch(later: ImportRequest, stopped: ImportRequest): boolean {
  return NARROWING.every((option) => ['', String(stopped[option])].includes(String(later[option] ?? '')));
}

function realPaths(paths: string[]): string[] {
  return paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
}

/** What is left of `path` when `read` is taken away. */
function remainderOf(path: string, read: string[]): string[] {
  const real = realpathSync(path);
  if (read.some((other) => isInside(real, other))) return [];
  if (!read.some((other) => isInside(other, real))) return [path];
  return listFiles([path]).flatMap((file) => (file.type === 'file' ? remainderOf(file.path, read) : []));
}

/** A source that is taken out need not be read any more. The other files of its folder still do. */
export function dropFromStoppedImports(project: Project, source: string): void {
  const skipped = new Set(Array.from(eachSkippedFile(project), ({ path }) => path));
  const remainder = (path: string): string[] => {
    if (isInside(path, source)) return [];
    if (!isInside(source, path) || source.startsWith(`${path}!`) || !existsSync(path)) return [path];
    if (readdirSync(path).length === 0) return [];
    return listFiles([path]).flatMap((file) =>
      file.type === 'file' && !skipped.has(file.path) ? remainder(file.path) : [],
    );
  };
  for (const { id, request, unread } of listUnfinishedImports(project)) {
    setUnread(project, id, unread.flatMap(remainder));
    if (pathsOf(request).some((path) => path !== source && isInside(source, path)))
      addTakenOut(project, id, source);
  }
}

/** Where `request` finishes a stopped import: what was taken out of that, and has not been brought back. */
export function findTakenOut(project: Project, request: ImportRequest): string[] {
  const paths = pathsOf(request);
  return listUnfinishedImports(project)
    .filter((stopped) => pathsOf(stopped.request).every((path) => paths.includes(path)))
    .flatMap(({ takenOut }) => takenOut)
    .filter(
      (source) =>
        !paths.some((path) => isInside(path, source)) && listSourcesOf(project, source).length === 0,
    );
}

/** Call before `request` is read, and call the result in the transaction that finishes it. */
export function watchStoppedImports(
  project: Project,
  request: ImportRequest,
): (skipped: SkippedFile[]) => void {
  const missing = listUnfinishedImports(project)
    .flatMap(({ unread }) => unread)
    .filter((path) => !storedPathExists(path, pathsOf(request)));
  const readBefore = new Map(
    missing.map((path) => [
      path,
      { records: listPlacedRecords(project, path), hashes: listFileHashes(project, path).join() },
    ]),
  );

  /** A moved input is known by its records: all that it gave before are met again, each in its place. */
  const wasReadElsewhere = (path: string): boolean => {
    const before = readBefore.get(path);
    if (!before?.records.length) return false;
    return pathsOf(request).some((input) => {
      const now = new Set(listPlacedRecords(project, input));
      // An export of what was read has those records too, but no more, and other bytes.
      const isWhole =
        now.size > before.records.length || listFileHashes(project, input).join() === before.hashes;
      return isWhole && before.records.every((record) => now.has(record));
    });
  };

  return (skipped) => {
    const stopped = listUnfinishedImports(project).filter((other) => takesAsMuch(request, other.request));
    if (stopped.length === 0) return;
    const read = realPaths(pathsOf(request));
    const passedOver = new Set(skipped.map(({ path }) => path));
    const remainder = (path: string): string[] => {
      if (!storedPathExists(path, pathsOf(request))) return wasReadElsewhere(path) ? [] : [path];
      // A table that is read when it is named may be passed over in its folder.
      if (passedOver.has(path) && listPlacedRecords(project, path).length > 0) return [path];
      return remainderOf(absolutePath(path), read);
    };
    for (const { id, unread } of stopped) setUnread(project, id, unread.flatMap(remainder));
  };
}
