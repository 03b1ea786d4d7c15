import { toFailure } from '../../protocol/errors.ts';
import { isInside } from '../../requests/importing.ts';
import { AREAS } from '../../protocol/overview.ts';
import type { Losses } from '../../protocol/sources.ts';
import { keepCorpusOfRuns } from '../../store/preparation/earlier-corpora.ts';
import { outdatePreparation } from '../../store/preparation/preparation.ts';
import { deleteSources, firstImportOf, tieRunsToProject } from '../../store/importing/source-removal.ts';
import { rewriteImports } from '../../store/importing/sources.ts';
import { dropUnheldBytes } from '../../store/importing/unheld-bytes.ts';
import { rewriteFile } from '../../store/rewrite-file.ts';
import { purgeIndex } from '../../store/search/indexing.ts';
import type { JobContext } from '../context.ts';
import { finishPreparing } from '../hold-corpus.ts';
import { withPaths } from './mappings.ts';
import { locateSource, lossesOf, withVersions } from './sources.ts';
import { traceLinks } from './trace-links.ts';
import { dropFromStoppedImports } from './unfinished.ts';

export async function takeOut(context: JobContext, { source }: { source: string }): Promise<Losses> {
  const { project, task } = context;
  const { path, files } = locateSource(project, source);
  await traceLinks(context, files);
  await task.step({ stage: 'Taking the source out' });
  const losses = lossesOf(project, source);
  const hadBytes = project.write(AREAS, () => {
    keepCorpusOfRuns(project);
    outdatePreparation(project);
    for (const input of new Set(files.map((file) => file.input)))
      tieRunsToProject(project, firstImportOf(project, input));
    dropFromStoppedImports(project, path);
    deleteSources(project, withVersions(project, files));
    rewriteImports(project, (request) =>
      withPaths(request, (other) => (isInside(other, path) ? undefined : other)),
    );
    const dropped = dropUnheldBytes(project);
    if (dropped) purgeIndex(project);
    return dropped;
  });
  await finishPreparing(project, task).catch((error: unknown) => {
    // It is too late to cancel, and the next use of the project prepares it.
    if (toFailure(error).code !== 'cancelled') throw error;
  });
  // Last, since the earlier preparation has the files' words.
  if (hadBytes) await rewriteFile(project);
  return losses;
}
