import type { Entry } from '../../protocol/records.ts';
import { cellAt, type Mapping } from './columns.ts';
import { failure, type Table } from './table.ts';

/** A row with an empty label leaves its document as it is. */
export async function* readLabels(table: Table, mapping: Mapping<string>): AsyncGenerator<Entry> {
  for await (const batch of table.rows()) {
    const labels: { id: string; label: string }[] = [];
    for (const row of batch) {
      const id = cellAt(row.cells, mapping.id);
      const label = cellAt(row.cells, mapping.label).normalize('NFC');
      if (row.problem || !id) yield failure(table, row, row.problem ?? 'The label has no id.');
      else if (label) labels.push({ id, label });
    }
    if (labels.length > 0) yield { type: 'labels', source: table.source.path, labels };
  }
}
