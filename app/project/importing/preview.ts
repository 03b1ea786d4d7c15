import { listSources } from '../../corpus/sources/list.ts';
import { previewTable } from '../../corpus/tables/preview.ts';
import type { ImportRequest, TablePreview } from '../../protocol/importing.ts';
import { pathsOf, requestFor, settingsOf, tableOf } from '../../requests/importing.ts';
import type { RereadRequest } from '../../protocol/sources.ts';
import { listLatestImports } from '../../store/importing/ledger.ts';
import type { JobContext } from '../context.ts';
import { withAbsolutePaths, withEarlierSettings } from './mappings.ts';
import { requestToReread } from './sources.ts';

/** A folder of mail has no tables, and must not be walked to its end to learn that. */
const MOST_FILES = 24;

export function previewSource(context: JobContext, request: RereadRequest): Promise<TablePreview[]> {
  return previewTables(context, requestToReread(context.project, request));
}

export async function previewTables(
  { project, task }: JobContext,
  given: ImportRequest,
): Promise<TablePreview[]> {
  const request = withEarlierSettings(withAbsolutePaths(given), listLatestImports(project), false);
  const previews: TablePreview[] = [];
  for (const path of pathsOf(request).slice(0, MOST_FILES)) {
    let seen = 0;
    for await (const source of listSources([path])) {
      await task.step({ stage: 'Looking at the tables' });
      const preview = await previewTable(source, requestFor(request, source.path));
      if (preview) previews.push({ ...preview, settings: settingsOf(tableOf(request, source.path) ?? {}) });
      if (++seen === MOST_FILES) break;
    }
  }
  return previews;
}
