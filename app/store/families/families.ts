import type { Family, FamilyCandidate } from '../../protocol/families.ts';
import type { Order } from '../../protocol/filter.ts';
import { isOneOf, PATENT_ORDERS } from '../../protocol/patent-facts.ts';
import { FACT_ORDERS } from '../patents/fact-sql.ts';
import type { Project } from '../project.ts';
import type { FilterSql } from '../search/filter-sql.ts';

/** The publication that has most to read, then the earliest. */
const REPRESENTATIVE_FIRST = `b.text = '', b.claims = '', d.date NULLS LAST, d.key`;

/** On `documents`. The second half lets SQLite use its index of what is no mail. */
const IS_PATENT = `kind = 'patent' AND kind != 'mail'`;

export function hasFamilies(project: Project): boolean {
  return project.cached(
    'has families',
    ['corpus'],
    null,
    () =>
      project.value(
        `SELECT 1 FROM documents CROSS JOIN grouping ON id = document WHERE ${IS_PATENT} LIMIT 1`,
      ) !== undefined,
  );
}

/** All but one publication of each family, from those that pass. Sorted by a fact, that one is the first. */
export function selectFolded(project: Project, { where, bindings }: FilterSql, order?: Order): Int32Array {
  const byFact = order && isOneOf(PATENT_ORDERS, order) ? `${FACT_ORDERS[order]}, ` : '';
  const folded = `SELECT id FROM (
    SELECT d.id, row_number() OVER (PARTITION BY g.group_id ORDER BY ${byFact}${REPRESENTATIVE_FIRST}) AS place
    FROM (SELECT * FROM documents d WHERE kind = 'patent' AND (${where})) d
    JOIN grouping g ON g.document = d.id JOIN bodies b ON b.document = d.id
  ) WHERE place > 1`;
  return project.integers(folded, bindings).sort();
}

/** By document. A patent that stands alone has no entry. */
export function readFamilyOfPatents(project: Project): ReadonlyMap<number, Family> {
  return project.cached('family of patents', ['corpus'], null, () => {
    const rows = project.rows<Family & { members: string }>(
      `SELECT group_id AS id, count(*) AS size, inferred, json_group_array(document) AS members
       FROM documents CROSS JOIN grouping ON documents.id = document WHERE ${IS_PATENT} GROUP BY group_id`,
    );
    return new Map(
      rows.flatMap(({ members, ...family }) =>
        (JSON.parse(members) as number[]).map((document) => [document, family] as const),
      ),
    );
  });
}

export interface PatentOutline extends FamilyCandidate {
  id: number;
}

/** By id. */
export function readPatentOutlines(project: Project, ids: Int32Array): PatentOutline[] {
  type Lists = 'priorityNumbers' | 'inventors';
  return project
    .rows<Omit<PatentOutline, Lists> & Record<Lists, string>>(
      `SELECT d.id, key, title, details ->> '$.family' AS family, application_number AS applicationNumber,
         ifnull(priority_numbers, '[]') AS priorityNumbers, priority_date AS priorityDate,
         (SELECT json_group_array(name) FROM participants JOIN parties ON parties.id = party
          WHERE document = d.id AND role = 'inventor') AS inventors
       FROM documents d JOIN bodies b ON b.document = d.id LEFT JOIN patent_details p ON p.document = d.id
       WHERE d.id IN (SELECT value FROM json_each(?)) ORDER BY d.id`,
      `[${ids.join()}]`,
    )
    .map((row) => ({
      ...row,
      priorityNumbers: JSON.parse(row.priorityNumbers) as string[],
      inventors: JSON.parse(row.inventors) as string[],
    }));
}
