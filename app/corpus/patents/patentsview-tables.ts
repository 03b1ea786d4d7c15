/** The tables of PatentsView, of grants (`g_…` and legacy) and applications (`pg_…`), told apart by their columns. */
import { columnKey, mapColumns, type Mapping } from '../tables/columns.ts';
import type { Table } from '../tables/table.ts';

const COLUMNS = {
  patent: ['pgpubid', 'patentid', 'patentnumber'],
  /** In the crosswalk, where `patent` is the published application. */
  grant: ['patentid'],
  application: ['applicationid'],
  filed: ['filingdate', 'date'],
  /** Of an application, or a priority, in the legacy tables. */
  number: ['foreignapplicationid', 'number'],
  country: ['foreigncountryfiled', 'countrytransformed', 'country'],
  description: ['descriptiontext', 'summarytext'],
  withdrawn: ['withdrawn'],
  title: ['patenttitle', 'applicationtitle', 'title'],
  abstract: ['patentabstract', 'applicationabstract', 'abstract'],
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

export type Part =
  | 'patents'
  | 'abstracts'
  | 'claims'
  | 'citations'
  | 'classes'
  | 'assignees'
  | 'inventors'
  | 'crosswalk'
  | 'applications'
  | 'priorities'
  | 'descriptions';

export interface PatentsViewTable {
  table: Table;
  part: Part;
  isPregrant: boolean;
  mapping: Mapping<keyof typeof COLUMNS>;
}

function partOf(keys: Set<string>, mapping: PatentsViewTable['mapping']): Part | undefined {
  const has = (role: keyof typeof COLUMNS): boolean => mapping[role] !== undefined;
  if (!has('patent')) return undefined;
  if (
    keys.has('patenttitle') ||
    (keys.has('applicationtitle') && keys.has('pgpubid')) ||
    keys.has('numclaims')
  )
    return has('title') ? 'patents' : undefined;
  // An analyst's own table of patents may have any of the columns below, but it has titles or abstracts too.
  if (has('title') || keys.has('abstract')) return undefined;
  if (has('abstract')) return 'abstracts';
  if (keys.has('pgpubid') && has('grant') && has('application')) return 'crosswalk';
  if (
    keys.has('foreignapplicationid') ||
    (keys.has('countrytransformed') && !has('lastName') && has('number'))
  )
    return 'priorities';
  if (keys.has('seriescode') && has('filed')) return 'applications';
  if (has('description')) return 'descriptions';
  if (has('claim') && has('sequence')) return 'claims';
  if (has('cited')) return 'citations';
  if (has('symbol')) return 'classes';
  if (has('organization')) return 'assignees';
  return has('lastName') && keys.has('inventorid') ? 'inventors' : undefined;
}

export function identify(table: Table): PatentsViewTable | undefined {
  const keys = new Set(table.columns.map(columnKey));
  const isLegacyPatents = keys.has('number') && keys.has('numclaims');
  // An analyst's table of grants may name their applications too.
  const isGrants = keys.has('patenttitle') && keys.has('patentid');
  const isOlderClaims = keys.has('documentnumber') && keys.has('claimtext') && !keys.has('patentid');
  const patent = isLegacyPatents
    ? ['number']
    : isGrants
      ? ['patentid']
      : isOlderClaims
        ? ['documentnumber']
        : COLUMNS.patent;
  const mapping = mapColumns(table.columns, { ...COLUMNS, patent }, {});
  const part = partOf(keys, mapping);
  return part && { table, part, mapping, isPregrant: isOlderClaims || (keys.has('pgpubid') && !isGrants) };
}
