import type { Outcome, Tally } from '../../app/protocol/ledger.ts';

/** What the lower half of the ledger lists. */
export type Listing = Outcome | 'found' | 'files' | 'skipped' | 'conflicts';

export interface Column {
  key: keyof Tally;
  listing: Listing;
  title: string;
  meaning: string;
}

export const COLUMNS: Column[] = [
  { key: 'found', listing: 'found', title: 'Found', meaning: 'records in all' },
  { key: 'kept', listing: 'kept', title: 'Kept', meaning: 'in the project' },
  { key: 'duplicates', listing: 'duplicate', title: 'Duplicates', meaning: 'of a kept record' },
  { key: 'excluded', listing: 'excluded', title: 'Excluded', meaning: 'left out on purpose' },
  { key: 'failed', listing: 'failed', title: 'Failed', meaning: 'could not be read' },
];
