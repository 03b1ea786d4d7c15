import { existsSync } from 'node:fs';
import { readInputs } from '../../corpus/read.ts';
import { fileOf } from '../../paths/rebase.ts';
import { listLatestImports } from '../../store/importing/ledger.ts';
import { attributeLinks, hasLinksOfUnknownOrigin } from '../../store/importing/links.ts';
import { readLines, type StoredSource } from '../../store/importing/sources.ts';
import type { JobContext } from '../context.ts';
import { lastImportOf, listOf } from './mappings.ts';

/** Format 1 did not record which file gave a link, so a table of links is read once more, as it was then, to tell. */
export async function traceLinks({ project, task }: JobContext, files: StoredSource[]): Promise<void> {
  const untraced = files.filter((file) => file.untraced);
  if (untraced.length === 0 || !hasLinksOfUnknownOrigin(project)) return;
  const imports = listLatestImports(project);
  for (const { id, path } of untraced) {
    const last = lastImportOf(imports, path);
    if (!last || readLines(project, id).some(({ document }) => document !== null)) continue;
    const file = fileOf(path);
    if (!existsSync(file)) {
      task.warn(`${file} is gone, so any links that it gave stay until the other tables are read again.`);
      continue;
    }
    const request = { ...last, inputs: [], links: [], series: [], labels: [], [listOf(last, path)]: [file] };
    for await (const entry of readInputs(request, task, { withOriginals: false }))
      if (entry.type === 'links' && entry.source === path)
        project.write([], () => attributeLinks(project, path, entry.links));
  }
}
