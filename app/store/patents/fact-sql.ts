// A patent's facts as filters, facets, orders and lists see them.

import {
  CODE_FACTS,
  COUNT_FACTS,
  type CountFact,
  type Coverage,
  DATE_FACTS,
  type Fact,
  FACTS,
  isOneOf,
  ORDERED_BY,
  PATENT_ORDERS,
  type PatentRow,
  recordOf,
} from '../../protocol/patent-facts.ts';
import type { Project } from '../project.ts';
import type { FilterSql } from '../search/filter-sql.ts';

const STATED: Record<CountFact, string> = {
  familySize: 'pd.family_size',
  cites: 'pd.cites_count',
  citedBy: 'pd.cited_by_count',
};

const linksAt = (end: string): string =>
  `iif(EXISTS (SELECT 1 FROM citations), (SELECT count(*) FROM citations WHERE ${end} = pd.document), NULL)`;

/** Null where the project has nothing to count, so that a missing count never passes for zero. */
const COUNTED: Record<CountFact, string> = {
  familySize: `(SELECT max(1, (SELECT count(*) FROM grouping WHERE group_id = (SELECT group_id FROM grouping WHERE document = pd.document)))
    FROM bodies WHERE document = pd.document AND details ->> 'family' NOT NULL)`,
  cites: linksAt('source'),
  citedBy: linksAt('target'),
};

/** On `patent_details pd`. A count that no source gives is that within the project. */
export const FACT_SQL: Record<Fact, string> = {
  priority: 'pd.priority_date',
  filed: 'pd.filing_date',
  jurisdiction: 'pd.jurisdiction',
  kind: 'pd.kind',
  status: 'pd.status',
  ...recordOf(COUNT_FACTS, (fact) => `ifnull(${STATED[fact]}, ${COUNTED[fact]})`),
};

const ofDocument = (sql: string): string => `(SELECT ${sql} FROM patent_details pd WHERE pd.document = d.id)`;

/** On `documents d`. A range is bound as JSON. */
export const FACT_LEAVES = recordOf(FACTS, (fact) => {
  const value = FACT_SQL[fact];
  if (isOneOf(CODE_FACTS, fact)) return ofDocument(`${value} = @${fact} COLLATE NOCASE`);
  const [first, last] = isOneOf(DATE_FACTS, fact) ? [`'since'`, `'until' - 1`] : [`'min'`, `'max'`];
  return ofDocument(
    `${value} BETWEEN ifnull(@${fact} ->> ${first}, -1e18) AND ifnull(@${fact} ->> ${last}, 1e18)`,
  );
});

export const FACT_ORDERS = recordOf(PATENT_ORDERS, (order) => {
  const { fact, descending } = ORDERED_BY[order];
  return `${ofDocument(FACT_SQL[fact])} ${descending ? 'DESC' : 'ASC'} NULLS LAST`;
});

/** Where each band of counts starts. */
const BANDS = [0, 1, 2, 5, 10, 20, 50, 100];

const BAND = `CASE ${BANDS.map((start, at) => {
  const last = BANDS.at(at + 1);
  const range = last === start + 1 ? `${start}` : `${start}..${last === undefined ? '' : last - 1}`;
  return `WHEN fact >= ${start} THEN '${range}'`;
})
  .toReversed()
  .join(' ')} END`;

/** Each gives `document, value`. A value is written as a query would have it: a code, a year or a range. */
export const FACT_FACETS = recordOf(FACTS, (fact) => {
  const year = `strftime('%Y', fact / 1000, 'unixepoch')`;
  const value = isOneOf(DATE_FACTS, fact) ? year : isOneOf(COUNT_FACTS, fact) ? BAND : 'fact';
  return `SELECT document, ${value} AS value FROM (SELECT document, ${FACT_SQL[fact]} AS fact FROM patent_details pd)
    WHERE fact NOT NULL`;
});

const ROW = `SELECT ${FACTS.map((fact) => `${FACT_SQL[fact]} AS ${fact}`).join(', ')},
  json_object(${COUNT_FACTS.map((fact) => `'${fact}', ${STATED[fact]}`).join(', ')}) AS stated
  FROM patent_details pd WHERE document = ?`;

/** Null for a document that is no patent. */
export function readPatentRow(project: Project, document: number): PatentRow | null {
  const row = project.row<Omit<PatentRow, 'countedHere'> & { stated: string }>(ROW, document);
  if (!row) return null;
  const { stated, ...facts } = row;
  const given = JSON.parse(stated) as Record<CountFact, number | null>;
  return {
    ...facts,
    countedHere: COUNT_FACTS.filter((fact) => given[fact] === null && facts[fact] !== null),
  };
}

export function hasFact(project: Project, fact: Fact): boolean {
  return (
    project.value(`SELECT 1 FROM patent_details pd WHERE ${FACT_SQL[fact]} NOT NULL LIMIT 1`) !== undefined
  );
}

export function selectCoverage(project: Project, { where, bindings }: FilterSql): Coverage {
  const [{ patents, stated, ...known }] = project.rows<Record<Fact | 'patents', number> & { stated: string }>(
    `SELECT count(*) AS patents, json_array(${COUNT_FACTS.map((fact) => `count(${STATED[fact]})`).join(', ')}) AS stated,
       ${FACTS.map((fact) => `count(${FACT_SQL[fact]}) AS ${fact}`).join(', ')}
     FROM patent_details pd WHERE document IN (SELECT id FROM documents d WHERE ${where})`,
    bindings,
  );
  const given = JSON.parse(stated) as number[];
  return {
    patents,
    known,
    countedHere: recordOf(COUNT_FACTS, (fact) => known[fact] - given[COUNT_FACTS.indexOf(fact)]),
  };
}
