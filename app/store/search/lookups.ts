// Between documents and the people, attachments and classes that a search has found.

import { keep, maskOf, toSortedSet } from '../../numeric/sorted-sets.ts';
import type { RemovedSpan } from '../../protocol/documents.ts';
import type { DocumentKind, Role } from '../../protocol/records.ts';
import { allDocuments } from '../documents/by-document.ts';
import { readPartyColumns, ROLES } from '../people/people.ts';
import type { Project } from '../project.ts';

const LIST = '(SELECT value FROM json_each(?))';
/** More spellings than this, as of a whole domain, are sought in one pass over all documents. */
const MOST_LOOKED_UP = 200;

export interface Spelling {
  party: number;
  name: string;
  address: string;
}

/** What a search reads of a document. */
export interface Searchable {
  kind: DocumentKind;
  title: string;
  text: string;
  claims: string;
  removed: RemovedSpan[];
}

export function readSearchable(project: Project, id: number): Searchable {
  const [{ spans, ...document }] = project.rows<Omit<Searchable, 'removed'> & { spans: string }>(
    `SELECT kind, title, text, claims, ifnull(spans, '[]') AS spans
     FROM documents JOIN bodies ON bodies.document = id LEFT JOIN cleaning ON cleaning.document = id WHERE id = ?`,
    id,
  );
  return { ...document, removed: JSON.parse(spans) as RemovedSpan[] };
}

export function readSpellingsOf(project: Project, parties: number[]): Spelling[] {
  return project.rows(
    `SELECT id AS party, name, address FROM parties WHERE id IN ${LIST}`,
    JSON.stringify(parties),
  );
}

/** The names that the analyst gave, each with one of that person's spellings. */
export function readGivenNames(project: Project): Spelling[] {
  return project.rows(
    `SELECT min(party) AS party, name, '' AS address FROM people JOIN identities ON person = id WHERE renamed GROUP BY id`,
  );
}

/** Every spelling of the people who have one of these. */
export function withOtherSpellings(project: Project, parties: number[]): number[] {
  const sql = `SELECT party FROM identities WHERE person IN (SELECT person FROM identities WHERE party IN ${LIST})`;
  return [...parties, ...project.column<number>(sql, JSON.stringify(parties))];
}

export function documentsOfParties(project: Project, parties: number[], roles: readonly Role[]): Int32Array {
  if (parties.length <= MOST_LOOKED_UP) {
    const sql = `SELECT document FROM participants WHERE party IN ${LIST} AND +role IN ${LIST}`;
    return project.integers(sql, JSON.stringify(parties), JSON.stringify(roles));
  }
  const { starts, parties: listed, roles: held } = readPartyColumns(project);
  const [isNamed, isWanted] = [maskOf(toSortedSet(parties)), ROLES.map((role) => roles.includes(role))];
  return keep(allDocuments(project), (document) => {
    for (let at = starts[document]; at < starts[document + 1]; at++)
      if (listed[at] < isNamed.length && isNamed[listed[at]] === 1 && isWanted[held[at]]) return true;
    return false;
  });
}

export function documentsOfAttachments(project: Project, attachments: number[]): number[] {
  return project.column(`SELECT document FROM attachments WHERE id IN ${LIST}`, JSON.stringify(attachments));
}

export function documentsByClass(project: Project): Map<string, number[]> {
  return project.cached('documents by class', ['corpus'], null, () => {
    const sql = 'SELECT symbol, json_group_array(document) AS documents FROM classes GROUP BY symbol';
    const rows = project.rows<{ symbol: string; documents: string }>(sql);
    return new Map(rows.map(({ symbol, documents }) => [symbol, JSON.parse(documents) as number[]]));
  });
}
