import { toMboxEntry } from '../../export/mbox.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { formatCount } from '../../wording/format.ts';
import { readParties } from '../../store/documents/documents.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { JobContext } from '../context.ts';
import { clearedDocuments, type Exporting, watched } from './scope.ts';

export async function* mboxOf({ project, task }: JobContext, exporting: Exporting): AsyncIterable<string> {
  let [messages, others, withAttachments] = [0, 0, 0];
  const warning = hasUnfinishedImport(project) ? UNFINISHED_NOTICE : undefined;
  for await (const document of watched(clearedDocuments(exporting), task, 'Writing mail')) {
    const { id, key, html, mail } = document;
    if (!mail) {
      others++;
      continue;
    }
    messages++;
    if (mail.attachments.length > 0) withAttachments++;
    yield toMboxEntry(
      {
        ...document,
        id: key,
        html: html ?? undefined,
        mail,
        parties: readParties(project, id),
      },
      warning,
    );
  }
  if (messages === 0) throw new SkeinError('input', 'There is no mail among these documents.');
  if (others > 0) task.warn(`Left out, as not mail: ${formatCount(others, 'document')}.`);
  if (withAttachments > 0) {
    task.warn(
      `A project keeps only the names of attachments, so ${formatCount(withAttachments, 'message')} went without them.`,
    );
  }
}
