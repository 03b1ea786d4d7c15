import type { Cleared } from '../../../export/gate.ts';
import type { Table } from '../../../export/tables/table.ts';
import {
  type AttachmentOutcome,
  countAttachments,
  readOutcomes,
} from '../../../store/attachments/outcomes.ts';
import { describeUnread } from '../../../wording/unread.ts';
import type { JobContext } from '../../context.ts';
import { findDocuments } from '../../search/selection.ts';
import type { Exporting } from '../scope.ts';

export function attachments({ project, filter, gate }: Exporting): Cleared<Table> {
  function* rows(): Iterable<Cleared<AttachmentOutcome>> {
    for (const document of findDocuments(project, filter))
      yield* readOutcomes(project, document).flatMap((row) => gate.attachment(row) ?? []);
  }
  return gate.table('attachments', rows(), {
    document: ({ key }) => key,
    name: ({ name }) => name,
    type: ({ type }) => type,
    bytes: ({ bytes }) => bytes,
    sha256: ({ sha256 }) => sha256,
    outcome: ({ outcome }) => outcome,
    reason: ({ reason }) => reason,
    characters: ({ characters }) => characters,
  });
}

export function warnOfUnread({ task }: JobContext, { project, filter }: Exporting): void {
  const tally = countAttachments(project, findDocuments(project, filter));
  if (tally.notRead > 0) task.warn(describeUnread(tally));
}
