import type { ledgerMethods } from '../../protocol/ledger.ts';
import type { sourceMethods } from '../../protocol/sources.ts';
import { countAttachments } from '../../store/attachments/outcomes.ts';
import { eachLabelConflict } from '../../store/importing/imported-labels.ts';
import { eachRecord, eachSkippedFile, eachSource, summariseLedger } from '../../store/importing/ledger.ts';
import type { Handlers } from '../context.ts';
import { findDocuments } from '../search/selection.ts';
import { lossesOf } from './sources.ts';

export const ledgerHandlers: Handlers<typeof ledgerMethods & typeof sourceMethods> = {
  'sources.losses': (project, { source }) => lossesOf(project, source),
  'ledger.summary': summariseLedger,
  'ledger.attachments': (project, { filter }) => countAttachments(project, findDocuments(project, filter)),
  'ledger.sources': (project, page) => [...eachSource(project, page)],
  'ledger.records': (project, page) => [...eachRecord(project, page)],
  'ledger.labelConflicts': (project, page) => [...eachLabelConflict(project, page)],
  'ledger.skipped': (project, page) => [...eachSkippedFile(project, page)],
};
