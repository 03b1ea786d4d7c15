// Windows signs in to a server as soon as a path on it is looked at, and a project may come from anyone.

import { existsSync } from 'node:fs';

const LOCAL_DEVICE = /^[\\/]{2}[?.][\\/][a-z]:/i;
const SERVER = /^(?:[\\/]{2}(?:[?.][\\/]UNC[\\/])?|[\\/]\?\?[\\/])([^\\/]*)/i;

function serverOf(path: string): string | undefined {
  return LOCAL_DEVICE.test(path) ? undefined : SERVER.exec(path)?.[1].toLowerCase();
}

/** Whether a stored path is local, or on a server where the user has just named a path. */
export function isWithinReach(stored: string, named: string[]): boolean {
  const server = serverOf(stored);
  return server === undefined || named.some((path) => serverOf(path) === server);
}

/** As `existsSync`, for a path that a project stores. One that is out of reach counts as gone. */
export function storedPathExists(stored: string, named: string[]): boolean {
  return isWithinReach(stored, named) && existsSync(stored);
}
