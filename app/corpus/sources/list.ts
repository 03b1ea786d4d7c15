import { openFile } from './content.ts';
import { listFiles } from './files.ts';
import type { Source } from './source.ts';
import { unpack } from './unpack.ts';

/** The readable files under the paths and inside their archives, in the order of an import. */
export async function* listSources(paths: string[]): AsyncIterable<Source> {
  for (const file of listFiles(paths)) {
    if (file.type !== 'file') continue;
    const content = await Promise.try(openFile, file).catch(() => undefined);
    if (!content) continue;
    for await (const found of unpack(content)) if (!('type' in found)) yield found;
  }
}
