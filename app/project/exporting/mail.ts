import { toMboxEntry } from '../../export/mbox.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import { formatCount } from '../../protocol/wording.ts';
import { readParties } from '../../store/documents.ts';
import type { JobContext } from '../context.ts';
import { eachDocument, watched } from './scope.ts';

export async function* mboxOf({ project, task }: JobContext, filter: Filter): AsyncIterable<string> {
  let [messages, others, withAttachments] = [0, 0, 0];
  for await (const { id, key, html, mail, ...document } of watched(
    eachDocument(project, filter),
    task,
    'Writing mail',
  )) {
    if (!mail) {
      others++;
      continue;
    }
    messages++;
    if (mail.attachments.length > 0) withAttachments++;
    yield toMboxEntry({
      ...document,
      id: key,
      html: html ?? undefined,
      mail,
      parties: readParties(project, id),
    });
  }
  if (messages === 0) throw new SkeinError('input', 'There is no mail among these documents.');
  if (others > 0) task.warn(`Left out, as not mail: ${formatCount(others, 'document')}.`);
  if (withAttachments > 0) {
    task.warn(
      `A project keeps only the names of attachments, so ${formatCount(withAttachments, 'message')} went without them.`,
    );
  }
}
