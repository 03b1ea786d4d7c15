import type { Entry, LabelRecord } from '../../protocol/records.ts';
import { prose } from './cells.ts';
import { cellAt, type Mapping } from './columns.ts';
import { quoted, type Row } from './grid.ts';
import { failure, Flaws, originOf, type Table } from './table.ts';

/** What R, pandas, Excel and databases write for an empty cell. "None" and "?" may be real labels. */
const NO_LABEL = /^(?:NA|#?N\/A|NaN|nan|NULL|null|<NA>|\\N)$/;

/** Empty where the row has none. */
export function labelIn(row: Row, column: number | undefined, flaws: Flaws): string {
  const label = prose(cellAt(row.cells, column));
  if (!NO_LABEL.test(label)) return label;
  flaws.add(row, `The label ${quoted(label)} was taken to mean that there is none`);
  return '';
}

/** A row with an empty label leaves its document as it is. */
export async function* readLabels(table: Table, mapping: Mapping<string>): AsyncGenerator<Entry> {
  const flaws = new Flaws(table);
  for await (const batch of table.rows()) {
    const labels: LabelRecord[] = [];
    for (const row of batch) {
      const id = cellAt(row.cells, mapping.id);
      const label = labelIn(row, mapping.label, flaws);
      if (row.problem || !id) yield failure(table, row, row.problem ?? 'The label has no id.');
      else if (label) labels.push({ id, label, position: originOf(table, row).position });
    }
    if (labels.length > 0) yield { type: 'labels', source: table.source.path, labels };
  }
  yield* flaws.notices();
}
