// Windows takes many spellings of one path, and the ledger knows a file by its path.

import { readdirSync, realpathSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import { storedPathExists } from './shares.ts';

/** The name as the folder lists it, if it does. */
export type Lookup = (folder: string, name: string) => string | undefined;

const LONG_PATH_PREFIX = /^[\\/]{2}[?.][\\/](?:(UNC[\\/])|(?=[a-z]:))/i;

/** A drive in capitals, a share in small letters, each name as it is listed, and an archive's member after `!/`. */
export function spellForWindows(given: string, lookUp: Lookup): string {
  const full = win32.resolve(given.replace(LONG_PATH_PREFIX, (_, share) => (share ? '\\\\' : '')));
  const { root } = win32.parse(full);
  const names = full.slice(root.length).split('\\').filter(Boolean);
  let path = root.startsWith('\\') ? root.toLowerCase() : root.toUpperCase();
  for (const [at, name] of names.entries()) {
    const listed = lookUp(path, name);
    if (listed === undefined && name.endsWith('!') && at + 1 < names.length) {
      const archive = name.slice(0, -1);
      return `${win32.join(path, lookUp(path, archive) ?? archive)}!/${names.slice(at + 1).join('/')}`;
    }
    path = win32.join(path, listed ?? name);
  }
  return path;
}

function listNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // What cannot be listed stays as it was typed, and whoever opens it reports the fault.
    return [];
  }
}

/** For a short name, such as PROGRA~1, which no listing has. */
function longName(path: string): string | undefined {
  try {
    return win32.basename(realpathSync.native(path));
  } catch {
    return undefined;
  }
}

/** Makes paths absolute, with one spelling for each file. It lists a folder once, so keep it for one task only. */
export function pathSpeller(): (path: string) => string {
  if (process.platform !== 'win32') return (path) => resolve(path);
  const listings = new Map<string, Map<string, string[]>>();
  const lookUp: Lookup = (folder, name) => {
    const listing = listings.get(folder) ?? Map.groupBy(listNames(folder), (each) => each.toLowerCase());
    listings.set(folder, listing);
    const isShort = name.includes('~') && !listing.has(name.toLowerCase());
    const wanted = isShort ? (longName(win32.join(folder, name)) ?? name) : name;
    // A folder can be set to tell letter case apart.
    const spellings = listing.get(wanted.toLowerCase());
    return spellings?.includes(wanted) ? wanted : spellings?.[0];
  };
  return (path) => spellForWindows(path, lookUp);
}

export function absolutePath(path: string): string {
  return pathSpeller()(path);
}

/** As `storedPathExists`, but a file that is now spelled otherwise has left its path. Keep it for one task only. */
export function existenceCheck(named: string[]): (path: string) => boolean {
  const spell = pathSpeller();
  return (path) => storedPathExists(path, named) && (process.platform !== 'win32' || spell(path) === path);
}
