import type { Cleared, Owner } from '../../../export/gate.ts';
import type { Cell, Table } from '../../../export/tables/table.ts';
import { describeLabelConflict } from '../../../wording/importing.ts';
import { countUnreadByDocument } from '../../../store/attachments/outcomes.ts';
import { eachLabelConflict } from '../../../store/importing/imported-labels.ts';
import { eachRecord, eachSkippedFile, eachSource } from '../../../store/importing/ledger.ts';
import type { Exporting } from '../scope.ts';

/** A query that streams holds the connection from when it is made, so each is made when its rows are needed. */
function* later<Item>(...queries: (() => Iterable<Item>)[]): Iterable<Item> {
  for (const query of queries) yield* query();
}

const itsDocument = ({ document }: { document: number | null }): Owner[] => [{ document }];

export function ledger({ project, gate }: Exporting): Cleared<Table> {
  const unread = countUnreadByDocument(project);
  return gate.table(
    'ledger',
    gate.records(
      later(() => eachRecord(project)),
      // The whole ledger accounts for every record, those set aside too.
      gate.covers('project') ? () => [] : itsDocument,
    ),
    {
      source: ({ source }) => source,
      position: ({ position }) => position,
      outcome: ({ outcome }) => outcome,
      reason: ({ reason }) => reason,
      id: ({ key }) => key,
      custodian: ({ custodian }) => custodian,
      folder: ({ folder }) => folder,
      records: ({ records }) => records,
      // Not on a copy's line too, so that the column adds up.
      attachments_not_read: ({ outcome, document }) =>
        outcome === 'kept' && document !== null ? (unread.get(document) ?? 0) : null,
    },
  );
}

export function sources({ project, gate }: Exporting): Cleared<Table> {
  type Row = Partial<Record<string, Cell>>;
  const columns = [
    'path',
    'format',
    'bytes',
    'sha256',
    'found',
    'kept',
    'duplicates',
    'excluded',
    'failed',
    'reason',
  ];
  // A file belongs to a scope by any one document that it gave.
  const owners = new Map<Cell | undefined, Owner>();
  if (!gate.covers('project')) {
    for (const { source, document } of eachRecord(project))
      if (gate.covers({ document })) owners.set(source, { document });
  }
  const rows = later<object>(
    () => eachSource(project),
    () => eachSkippedFile(project),
  ) as Iterable<Row>;
  return gate.table(
    'sources',
    gate.records(rows, ({ path }) => [owners.get(path) ?? 'project']),
    Object.fromEntries(columns.map((name) => [name, (row: Row) => row[name] ?? null])),
  );
}

export function labelConflicts({ project, gate }: Exporting): Cleared<Table> {
  return gate.table(
    'label-conflicts',
    gate.records(
      later(() => eachLabelConflict(project)),
      itsDocument,
    ),
    {
      id: ({ key }) => key,
      source: ({ source }) => source,
      position: ({ position }) => position,
      label: ({ label }) => label,
      other: ({ other }) => other,
      outcome: ({ outcome }) => outcome,
      current: ({ current }) => current,
      reason: describeLabelConflict,
    },
  );
}
