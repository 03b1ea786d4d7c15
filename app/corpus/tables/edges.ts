import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import type { Entry, LinkRecord } from '../../protocol/records.ts';
import { cellAt, type Mapping } from './columns.ts';
import { quoted } from './grid.ts';
import { isMissing } from './numbers.ts';
import { failure, Flaws, isTotal, originOf, type Table } from './table.ts';
import { numberColumn } from './values.ts';

function faultOf({ source, target, weight }: LinkRecord, weightCell: string): string | undefined {
  if (!source || !target) return `The link has no ${source ? 'target' : 'source'}.`;
  const usable = weight === undefined ? isMissing(weightCell) : weight > 0;
  return usable ? undefined : `The weight ${quoted(weightCell)} is not a number above zero.`;
}

const COUNTED_ROWS = 20;

/** Without a header, `row,source,target` has the shape of `source,target,weight`. */
function mayBeNumbered({ headed, sample }: Table, { source, weight }: Mapping<string>): boolean {
  if (headed || source !== 0 || weight === undefined || sample.length < COUNTED_ROWS) return false;
  return sample.every(({ cells }, at) => Number(cells[0]) === Number(sample[0].cells[0]) + at);
}

export async function* readLinks(
  table: Table,
  mapping: Mapping<string>,
  request: ImportRequest,
): AsyncGenerator<Entry, void> {
  if (!request.sourceColumn && mayBeNumbered(table, mapping)) {
    throw new SkeinError(
      'input',
      'The first column counts up by one. If it only numbers the rows, choose column 2 as the source and 3 as the target; if it holds the sources, choose column 1 as the source.',
      { settings: [{ name: 'sourceColumn' }, { name: 'targetColumn' }] },
    );
  }
  const weightsOf = numberColumn(table, mapping.weight, request);
  const flaws = new Flaws(table);
  for await (const batch of table.rows()) {
    const weights = await weightsOf(batch);
    const links: LinkRecord[] = [];
    for (const [index, row] of batch.entries()) {
      const { cells } = row;
      const link = {
        source: cellAt(cells, mapping.source),
        target: cellAt(cells, mapping.target),
        weight: weights[index],
      };
      const fault = row.problem ?? faultOf(link, cellAt(cells, mapping.weight));
      if (isTotal(link.source))
        yield { type: 'excluded', origin: originOf(table, row), reason: 'The row holds totals.' };
      else if (fault) yield failure(table, row, fault);
      else {
        if (mapping.weight !== undefined && link.weight === undefined)
          flaws.add(row, 'Links without a weight count as 1');
        links.push(link);
      }
    }
    if (links.length > 0) yield { type: 'links', source: table.source.path, links };
  }
  yield* flaws.notices();
}
