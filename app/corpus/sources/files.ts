import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { SkeinError } from '../../protocol/errors.ts';
import type { Entry } from '../../protocol/records.ts';
import { failure, reasonOf } from './faults.ts';

/** There may be millions, so each holds no more than its path. */
export class DiskFile {
  readonly type = 'file';
  readonly path: string;
  /** The length of its trail. */
  readonly depth: number;

  constructor(path: string, depth: number) {
    this.path = path;
    this.depth = depth;
  }

  /** The names from the input that was asked for down to the file, both included. */
  get trail(): string[] {
    return this.path.split(sep).slice(-this.depth);
  }
}

interface Walk {
  found: (DiskFile | Entry)[];
  /** The path under which each real path was first met. */
  seen: Map<string, string>;
}

// Closing any handle on an open SQLite file drops the process's locks on it, so these are never opened.
const PROJECT_FILE = /\.skein(-wal|-shm|-journal|-lock)?$/i;
const BACKUP = /\.format-\d+\.backup(-wal|-shm|-journal)?$/;
/** What a killed export leaves. */
const PART_OF_EXPORT =
  /[\\/]\.[^\\/]+\.(csv|tsv|xlsx|jsonl?|mbox|html?|pdf|png|svg|gexf|graphml|mtx|txt)\.part$/i;
const PART_OF_LOAD_FILE = /\.skein-part-\w{6}$/;
const UNFINISHED = 'It is part of an export that Skein did not finish.';

/** Every file under the paths, once each and in an order that no locale or file system changes. */
export function listFiles(paths: string[]): (DiskFile | Entry)[] {
  const roots = paths.map((path) => resolve(path));
  for (const root of roots) checkExists(root);
  const walk: Walk = { found: [], seen: new Map() };
  for (const root of roots) {
    const before = walk.found.length;
    const isNew = !walk.seen.has(realpathSync(root));
    visit(walk, root, 1);
    if (!isNew || walk.found.length > before) continue;
    if (roots.length === 1) throw new SkeinError('input', `The folder ${root} holds no files.`);
    walk.found.push({ type: 'skipped', source: root, reason: 'The folder holds no further files.' });
  }
  return walk.found;
}

function checkExists(path: string): void {
  try {
    statSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const isMissing = code === 'ENOENT' || code === 'ENOTDIR';
    const message = isMissing ? `There is no file or folder at ${path}.` : `${path}: ${reasonOf(error)}`;
    throw new SkeinError('input', message, { cause: error });
  }
}

/** `known` spares two system calls for a folder's entry that is not a link. */
function visit(walk: Walk, path: string, depth: number, known?: { real: string; kind: Dirent }): void {
  try {
    const real = known?.real ?? realpathSync(path);
    const first = walk.seen.get(real);
    if (first === path) return;
    if (first !== undefined) {
      walk.found.push({ type: 'skipped', source: path, reason: `It is another name for ${first}.` });
      return;
    }
    walk.seen.set(real, path);
    const kind = known?.kind ?? statSync(path);
    if (PART_OF_LOAD_FILE.test(path)) walk.found.push({ type: 'skipped', source: path, reason: UNFINISHED });
    else if (kind.isDirectory()) visitFolder(walk, path, depth, real);
    else walk.found.push(fileAt(path, depth, kind));
  } catch (error) {
    walk.found.push(failure(path, error));
  }
}

function visitFolder(walk: Walk, path: string, depth: number, real: string): void {
  const children = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const child of children) {
    const childPath = inFolder(path, child.name);
    const childReal = real === path ? childPath : inFolder(real, child.name);
    const known = child.isSymbolicLink() ? undefined : { real: childReal, kind: child };
    visit(walk, childPath, depth + 1, known);
  }
}

/** As `join`, which is slow since it also tidies the path. */
function inFolder(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}

function fileAt(path: string, depth: number, kind: Dirent | Stats): DiskFile | Entry {
  if (!kind.isFile()) return { type: 'skipped', source: path, reason: 'It is not an ordinary file.' };
  if (PROJECT_FILE.test(path)) return { type: 'skipped', source: path, reason: 'It is a Skein project.' };
  if (BACKUP.test(path))
    return { type: 'skipped', source: path, reason: 'It is a backup of a Skein project.' };
  if (PART_OF_EXPORT.test(path)) return { type: 'skipped', source: path, reason: UNFINISHED };
  return new DiskFile(path, depth);
}
