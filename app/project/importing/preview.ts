import { listSources } from '../../corpus/sources/list.ts';
import { previewTable } from '../../corpus/tables/preview.ts';
import { type ImportRequest, pathsOf, type TablePreview } from '../../protocol/importing.ts';
import type { JobContext } from '../context.ts';

/** A folder of mail has no tables, and must not be walked to its end to learn that. */
const MOST_FILES = 24;

export async function previewTables({ task }: JobContext, request: ImportRequest): Promise<TablePreview[]> {
  const previews: TablePreview[] = [];
  for (const path of pathsOf(request).slice(0, MOST_FILES)) {
    let seen = 0;
    for await (const source of listSources([path])) {
      await task.step({ stage: 'Looking at the tables' });
      const preview = await previewTable(source, request);
      if (preview) previews.push(preview);
      if (++seen === MOST_FILES) break;
    }
  }
  return previews;
}
