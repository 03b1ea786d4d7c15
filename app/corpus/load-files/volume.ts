// The folder or zip that a load file's paths are relative to.

import { createReadStream, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import { isInside } from '../../requests/importing.ts';
import type { Member } from '../sources/archive.ts';
import type { Chunks } from '../sources/content.ts';

export interface VolumeFile {
  /** As in `Origin.source`. */
  path: string;
  chunks: () => Chunks;
}

export type Found = VolumeFile | 'missing' | 'outside';

export interface Volume {
  /** What the paths of all its files begin with. */
  prefix: string;
  find(written: string): Found;
}

/** A load file in such a folder belongs to the folder above. */
const DATA_FOLDER = /^(?:data?|load|load[ _-]?files?|metadata)$/i;

const folded = (name: string): string => name.normalize().toLowerCase();

/** `home` is the load file's folder within the volume. `open` takes a path that stays inside. */
function finder(home: string, open: (path: string) => Found): Volume['find'] {
  return (written) => {
    const path = written.replaceAll('\\', '/');
    if (/^(?:[a-z]+:|\/\/)/i.test(path)) return 'outside';
    const relative = posix.normalize(path.replace(/^\//, ''));
    const places = [posix.join(home, relative), relative].filter((place) => !/^\.\.(?:\/|$)/.test(place));
    if (places.length === 0) return 'outside';
    // A path may begin with the name of the volume, which its folder need not have kept.
    if (places.includes(relative)) places.push(relative.replace(/^[^/]+\/(?=.*\/)/, ''));
    for (const place of places) {
      const found = open(place);
      if (found !== 'missing') return found;
    }
    return written.startsWith('/') ? 'outside' : 'missing';
  };
}

export function folderVolume(loadFile: string): Volume {
  const folder = dirname(loadFile);
  const home = DATA_FOLDER.test(basename(folder)) ? basename(folder) : '';
  const root = home ? dirname(folder) : folder;
  const realRoot = realpathSync(root);
  const listings = new Map<string, Map<string, string[]>>();
  const childOf = (parent: string, name: string): string | undefined => {
    const listing = listings.get(parent) ?? Map.groupBy(readdirSync(parent).sort(), folded);
    listings.set(parent, listing);
    const spellings = listing.get(folded(name));
    return spellings && join(parent, spellings.includes(name) ? name : spellings[0]);
  };
  const open = (place: string): Found => {
    try {
      let path: string | undefined = root;
      for (const name of place.split('/')) path &&= childOf(path, name);
      if (path === undefined) return 'missing';
      const real = realpathSync(path);
      // Closing a handle on a project would drop its locks.
      if (!isInside(real, realRoot) || /\.skein(?:-\w+)?$/i.test(real)) return 'outside';
      return statSync(real).isFile() ? { path, chunks: () => createReadStream(real) } : 'missing';
    } catch {
      return 'missing';
    }
  };
  return { prefix: join(root, sep), find: finder(home, open) };
}

export function zipVolume(zip: string, members: Member[], loadFile: string): Volume {
  const folders = loadFile.split('/').slice(0, -1);
  const home = DATA_FOLDER.test(folders.at(-1) ?? '') ? (folders.pop() ?? '') : '';
  const root = folders.map((name) => `${name}/`).join('');
  const byName = new Map(members.map((member) => [member.name, member]));
  const byFoldedName = new Map(members.map((member) => [folded(member.name), member]));
  const open = (place: string): Found => {
    const member = byName.get(root + place) ?? byFoldedName.get(folded(root + place));
    return member ? { path: `${zip}!/${member.name}`, chunks: member.again } : 'missing';
  };
  return { prefix: `${zip}!/${root}`, find: finder(home, open) };
}
