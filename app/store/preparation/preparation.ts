import type { SparseMatrix } from '../../numeric/sparse.ts';
import type { RemovedSpan } from '../../protocol/documents.ts';
import type { FamilyEvidence } from '../../protocol/families.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import type { DocumentKind, LinkRecord } from '../../protocol/records.ts';
import { loadArrays, saveArrays, type StoredArray } from '../arrays.ts';
import type { Project } from '../project.ts';

export const PREPARED_ARRAYS = 'preparation';

/** A document without its text. */
export interface OutlineRow {
  id: number;
  key: string;
  kind: DocumentKind;
  title: string;
  date: number | null;
  /** JSON: MailDetails */
  mail: string | null;
  /** JSON: its party ids and their roles, in step. */
  parties: string;
  roles: string;
}

export interface Body {
  title: string;
  text: string;
  claims: string;
}

export function readOutlines(project: Project): Iterable<OutlineRow> {
  return project.each(
    `SELECT id, key, kind, title, date, details ->> '$.mail' AS mail,
       (SELECT json_group_array(party) FROM participants WHERE document = id) AS parties,
       (SELECT json_group_array(role) FROM participants WHERE document = id) AS roles
     FROM documents JOIN bodies ON document = id ORDER BY id`,
  );
}

export function readParties(project: Project): { id: number; address: string; name: string }[] {
  return project.rows('SELECT id, address, name FROM parties ORDER BY id');
}

/** Empty for a document that another process has removed. */
export function readBody(project: Project, id: number): Body {
  const sql = 'SELECT title, text, claims FROM documents JOIN bodies ON document = id WHERE id = ?';
  return project.row<Body>(sql, id) ?? { title: '', text: '', claims: '' };
}

export function readRemoved(project: Project, id: number): RemovedSpan[] {
  return JSON.parse(
    project.value<string>('SELECT spans FROM cleaning WHERE document = ?', id) ?? '[]',
  ) as RemovedSpan[];
}

export function readLinks(project: Project): Iterable<Required<LinkRecord>> {
  // With max(), the weight is that of the latest table of links.
  return project.each(
    'SELECT source, target, weight, max(listed * (turn + origin / 1e9 + 1)) FROM links GROUP BY source, target',
  );
}

export function readAliases(project: Project): { alias: string; key: string }[] {
  return [
    ...project.each<{ alias: string; key: string }>(
      'SELECT alias, key FROM aliases JOIN documents ON id = document',
    ),
  ];
}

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

/** From here until the next preparation, what was worked out from the corpus is out of date. */
export function outdatePreparation(project: Project): void {
  project.run('UPDATE preparation SET stale = 1');
}

export interface Preparation<Details> extends LinkTally {
  hash: string;
  details: Details;
}

export interface PreparedTables {
  /** Row to document id. The rest go by row. */
  documents: Int32Array;
  /** JSON: RemovedSpan[]. Empty where nothing is removed. */
  spans: string[];
  /** The lowest row of each row's thread or family. */
  groups: Int32Array;
  /** By that row, why a family was inferred. */
  inferred: Map<number, FamilyEvidence>;
  citations: SparseMatrix;
}

export function savePreparation(
  project: Project,
  preparation: Preparation<unknown>,
  tables: PreparedTables,
  arrays: Record<string, StoredArray>,
): void {
  project.write(['corpus'], () => {
    for (const table of ['cleaning', 'grouping', 'citations']) project.run(`DELETE FROM ${table}`);
    replacePreparation(project, preparation);
    insertRows(project, tables);
    saveArrays(project, PREPARED_ARRAYS, arrays);
  });
}

export function replacePreparation(
  project: Project,
  { hash, links, outsideLinks, details }: Preparation<unknown>,
): void {
  project.run('DELETE FROM preparation');
  // Worked out again when next asked for.
  project.run(`DELETE FROM arrays WHERE owner GLOB 'overlap *'`);
  project.run(
    'INSERT INTO preparation VALUES (?, ?, ?, 0, ?)',
    hash,
    links,
    outsideLinks,
    JSON.stringify(details),
  );
}

function insertRows(
  project: Project,
  { documents, spans, groups, inferred, citations }: PreparedTables,
): void {
  const sizes = new Int32Array(documents.length);
  for (const group of groups) sizes[group]++;
  documents.forEach((id, row) => {
    if (spans[row]) project.run('INSERT INTO cleaning VALUES (?, ?)', id, spans[row]);
    if (sizes[groups[row]] > 1)
      project.run(
        'INSERT INTO grouping VALUES (?, ?, ?)',
        id,
        documents[groups[row]],
        inferred.get(groups[row]) ?? null,
      );
    for (let at = citations.offsets[row]; at < citations.offsets[row + 1]; at++) {
      project.run(
        'INSERT INTO citations VALUES (?, ?, ?)',
        id,
        documents[citations.indices[at]],
        citations.values[at],
      );
    }
  });
}

/** Undefined until the corpus has been prepared as it now is. */
export function readPreparation<Details>(project: Project): Preparation<Details> | undefined {
  const row = project.row<Preparation<string>>(
    'SELECT hash, links, outside_links AS outsideLinks, details FROM preparation WHERE NOT stale',
  );
  return row && { ...row, details: JSON.parse(row.details) as Details };
}

export function readPreparedArrays<Arrays extends Record<keyof Arrays, StoredArray>>(
  project: Project,
  names?: readonly (keyof Arrays)[],
): Arrays | undefined {
  return loadArrays<Arrays>(project, PREPARED_ARRAYS, names);
}
