/** The tables of PatentsView, current (`g_…`) and legacy, told apart by their columns. */
import { columnKey, mapColumns, type Mapping } from '../tables/columns.ts';
import type { Table } from '../tables/table.ts';

const COLUMNS = {
  patent: ['patentid', 'patentnumber'],
  title: ['patenttitle', 'title'],
  abstract: ['patentabstract', 'abstract'],
  claim: ['claimtext', 'text'],
  cited: ['citationpatentid', 'citationdocumentnumber', 'citationid'],
  symbol: ['cpcgroup', 'subgroupid', 'cpcsubclass'],
  organization: ['disambigassigneeorganization', 'rawassigneeorganization', 'organization'],
  firstName: [
    ...['disambiginventornamefirst', 'rawinventornamefirst'],
    ...['disambigassigneeindividualnamefirst', 'rawassigneeindividualnamefirst', 'namefirst'],
  ],
  lastName: [
    ...['disambiginventornamelast', 'rawinventornamelast'],
    ...['disambigassigneeindividualnamelast', 'rawassigneeindividualnamelast', 'namelast'],
  ],
  sequence: ['claimsequence', 'cpcsequence', 'inventorsequence', 'assigneesequence', 'sequence'],
};

export type Part = 'patents' | 'abstracts' | 'claims' | 'citations' | 'classes' | 'assignees' | 'inventors';

export interface PatentsViewTable {
  table: Table;
  part: Part;
  mapping: Mapping<keyof typeof COLUMNS>;
}

function partOf(keys: Set<string>, mapping: PatentsViewTable['mapping']): Part | undefined {
  const has = (role: keyof typeof COLUMNS): boolean => mapping[role] !== undefined;
  if (!has('patent')) return undefined;
  if (keys.has('patenttitle') || keys.has('numclaims')) return has('title') ? 'patents' : undefined;
  // An analyst's own table of patents may have any of the columns below, but it has titles or abstracts too.
  if (has('title') || keys.has('abstract')) return undefined;
  if (keys.has('patentabstract')) return 'abstracts';
  if (has('claim') && has('sequence')) return 'claims';
  if (has('cited')) return 'citations';
  if (has('symbol')) return 'classes';
  if (has('organization')) return 'assignees';
  return has('lastName') && keys.has('inventorid') ? 'inventors' : undefined;
}

export function identify(table: Table): PatentsViewTable | undefined {
  const keys = new Set(table.columns.map(columnKey));
  const isLegacyPatents = keys.has('number') && keys.has('numclaims');
  const mapping = mapColumns(
    table.columns,
    isLegacyPatents ? { ...COLUMNS, patent: ['number'] } : COLUMNS,
    {},
  );
  const part = partOf(keys, mapping);
  return part && { table, part, mapping };
}
