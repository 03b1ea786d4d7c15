// The shells of Windows leave * and ? to the program. No name there can hold either, so each is a wildcard.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The ? of the prefix for long paths is none. */
const hasWildcard = (path: string): boolean => /[*?]/.test(path.replace(/^[\\/]{2}\?/, ''));

export function matchingPaths(pattern: string): string[] {
  if (!hasWildcard(pattern)) return existsSync(pattern) ? [pattern] : [];
  const source = basename(pattern)
    .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
    .replaceAll('?', '.')
    .replace(/\*+/g, '.*');
  const fits = new RegExp(`^${source}$`, 'iu');
  return matchingPaths(dirname(pattern))
    .filter((folder) => statSync(folder).isDirectory())
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => fits.test(name))
        .sort()
        .map((name) => join(folder, name)),
    );
}

/** As in a POSIX shell, a pattern that nothing fits stays, to be reported as missing. */
export function expandWildcards(inputs: string[]): string[] {
  if (process.platform !== 'win32') return inputs;
  return inputs.flatMap((input) => {
    const found = matchingPaths(input);
    return found.length > 0 ? found : input;
  });
}
