import { SkeinError, toFailure } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import { deleteBackups } from '../../store/file.ts';
import { deleteDocuments } from '../../store/importing/removal.ts';
import { rewriteFile } from '../../store/rewrite-file.ts';
import { formatCount } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import { finishPreparing } from '../hold-corpus.ts';
import { prepareCorpus } from '../preparation/prepare.ts';
import { findDocuments } from '../search/selection.ts';

export async function removeDocuments(
  { project, task }: JobContext,
  { filter }: { filter: Filter },
): Promise<{ removed: number }> {
  // A filter may name people or threads.
  await finishPreparing(project, task);
  const documents = findDocuments(project, filter);
  if (documents.length === 0) throw new SkeinError('input', 'No document matches, so none was removed.');
  await task.step({ stage: 'Removing documents' });
  // First, so that no kill can leave the documents gone from the project but still beside it.
  deleteBackups(project.path);
  const { lostOriginals } = deleteDocuments(project, documents);
  if (lostOriginals > 0)
    task.warn(
      `A removed message was attached to ${formatCount(lostOriginals, 'other message')}, whose bytes as received had to go too. Their text and other files stay.`,
    );
  await rewriteFile(project);
  await prepareCorpus(project, task).catch((error: unknown) => {
    // It is too late to cancel, and the next use of the project prepares it.
    if (toFailure(error).code !== 'cancelled') throw error;
  });
  return { removed: documents.length };
}
