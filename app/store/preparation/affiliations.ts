import type { Project } from '../project.ts';

/** The sets of documents that the hypergraph takes from outside the prepared arrays. */
export interface Affiliations {
  mailboxes: { custodian: string; documents: number[] }[];
  classes: number[][];
}

/** Each custodian's documents. Those of no custodian are under the empty name. */
export function readMailboxes(project: Project): Affiliations['mailboxes'] {
  return readGroups(project, 'custodian', 'ledger').map(({ name, documents }) => ({
    custodian: name,
    documents,
  }));
}

/** The documents of each patent class, and of each main group: A61B8/12 is also in A61B8. */
export function readClasses(project: Project): number[][] {
  const mainGroup = "substr(symbol, 1, instr(symbol || '/', '/') - 1)";
  return ['symbol', mainGroup].flatMap((name) =>
    readGroups(project, name, 'classes').map(({ documents }) => documents),
  );
}

function readGroups(
  project: Project,
  column: string,
  table: string,
): { name: string; documents: number[] }[] {
  return project
    .rows<{ name: string; documents: string }>(
      `SELECT ${column} AS name, json_group_array(DISTINCT document) AS documents FROM ${table}
       WHERE document NOT NULL GROUP BY name ORDER BY name`,
    )
    .map(({ name, documents }) => ({ name, documents: JSON.parse(documents) as number[] }));
}
