import type { Cleared } from '../../export/gate.ts';
import { type MailFile, toMbox, toZip } from '../../export/mail/mailbox.ts';
import type { Chunks } from '../../export/output.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import { formatCount } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import { describeShortfall, messageWriter, type Shortfall } from './document-file.ts';
import { clearedDocuments, type Exporting, watched } from './scope.ts';

async function* messagesOf(
  { project, task }: JobContext,
  exporting: Exporting,
): AsyncIterable<Cleared<MailFile>> {
  const write = messageWriter(project);
  const counts = new Map<Shortfall, number>();
  let [messages, others] = [0, 0];
  for await (const { id, mail } of watched(clearedDocuments(exporting), task, 'Writing mail')) {
    if (!mail) {
      others++;
      continue;
    }
    messages++;
    const message = write(id);
    for (const shortfall of message.shortfalls) counts.set(shortfall, (counts.get(shortfall) ?? 0) + 1);
    yield* exporting.gate.records([message], () => [{ document: id }]);
  }
  if (messages === 0) throw new SkeinError('input', 'There is no mail among these documents.');
  if (others > 0) task.warn(`Left out, as not mail: ${formatCount(others, 'document')}.`);
  for (const [shortfall, count] of counts) task.warn(describeShortfall(shortfall, count));
}

export function mailOf(context: JobContext, exporting: Exporting, asZip: boolean): Chunks {
  const warning = hasUnfinishedImport(context.project) ? UNFINISHED_NOTICE : undefined;
  return (asZip ? toZip : toMbox)(messagesOf(context, exporting), warning);
}
