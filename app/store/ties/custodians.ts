import type { Project } from '../project.ts';
import { LOCAL_DATE } from '../time-zone/time-zone.ts';

/** A message counts once for each custodian who held a copy. `month` is null for the undated. */
export function countCustodiansByMonth(
  project: Project,
  documents: Int32Array,
): { custodian: string; month: number | null; count: number }[] {
  return project.rows(
    `SELECT custodian, unixepoch(${LOCAL_DATE} / 1000.0, 'unixepoch', 'start of month') * 1000 AS month,
       count(DISTINCT document) AS count
     FROM json_each(?) JOIN documents d ON d.id = value JOIN ledger ON document = d.id
     WHERE custodian != '' GROUP BY 1, 2 ORDER BY 1, 2`,
    `[${documents.join()}]`,
  );
}
