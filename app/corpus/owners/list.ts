import { SkeinError } from '../../protocol/errors.ts';
import { importRequest } from '../../protocol/importing.ts';
import { listSources } from '../sources/list.ts';
import { prose } from '../tables/cells.ts';
import { cellAt, listColumns, mapColumns, vocabulary } from '../tables/columns.ts';
import { isMissing } from '../tables/numbers.ts';
import { openTables } from '../tables/open.ts';
import { isTotal, type Table } from '../tables/table.ts';

export interface ListedApplicant {
  /** As a patent spells it. */
  applicant: string;
  /** Of the firm that it is a spelling of, or else empty. */
  name: string;
  parent: string;
  /** For messages: the file and the line. */
  place: string;
}

const COLUMNS = vocabulary({
  applicant: 'applicant applicants spelling assignee subsidiary alias variant',
  name: 'name owner firm company standardname',
  parent: 'parent parentcompany group ultimateowner',
});

/** Naming these columns lets the header be found below a title. */
const REQUEST = importRequest.parse({ idColumn: 'parent', titleColumn: 'subsidiary', textColumn: 'owner' });

/** Exports put an apostrophe before what a spreadsheet would take for a formula. */
function nameIn(cell: string): string {
  return isMissing(cell)
    ? ''
    : prose(cell)
        .replace(/^'(?=[=+@-])/, '')
        .replace(/\s+/g, ' ')
        .trim();
}

async function listOf(table: Table): Promise<ListedApplicant[] | undefined> {
  const columns = mapColumns(table.columns, COLUMNS, {});
  if (Object.keys(columns).length < 2) return undefined;
  const listed: ListedApplicant[] = [];
  for await (const batch of table.rows())
    for (const row of batch) {
      const place = `${table.source.path}, ${table.position(row)}`;
      if (row.problem) throw new SkeinError('input', `${place}: ${row.problem}`);
      const [spelling, name, parent] = [columns.applicant, columns.name, columns.parent].map((column) =>
        nameIn(cellAt(row.cells, column)),
      );
      const applicant = spelling || name;
      if (applicant && !isTotal(applicant)) listed.push({ applicant, name: spelling && name, parent, place });
    }
  return listed;
}

/** A table with two or all of the columns applicant, name and parent. A broken row stops the reading. */
export async function readOwnerList(path: string): Promise<ListedApplicant[]> {
  let found = '';
  for await (const source of listSources([path]))
    for (const table of await openTables(source, REQUEST)) {
      if (table.encodingFault)
        throw new SkeinError('input', `${path} is not in UTF-8; save it as “CSV UTF-8” or as a workbook.`);
      const listed = await listOf(table);
      if (listed) return listed;
      found ||= table.headed ? `, but has ${listColumns(table.columns)}` : '';
    }
  throw new SkeinError(
    'input',
    `${path} needs a header with the columns applicant and name or parent${found}.`,
  );
}
