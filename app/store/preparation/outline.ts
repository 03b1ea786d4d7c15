import type { SparseMatrix } from '../../numeric/sparse.ts';
import type { FamilyEvidence } from '../../protocol/families.ts';
import type { DocumentKind, LinkRecord } from '../../protocol/records.ts';
import type { Project } from '../project.ts';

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

export function saveRelations(
  project: Project,
  {
    documents,
    groups,
    inferred,
    citations,
  }: {
    documents: Int32Array;
    groups: Int32Array;
    inferred: Map<number, FamilyEvidence>;
    citations: SparseMatrix;
  },
): void {
  for (const table of ['grouping', 'citations']) project.run(`DELETE FROM ${table}`);
  const sizes = new Int32Array(documents.length);
  for (const group of groups) sizes[group]++;
  documents.forEach((id, row) => {
    if (sizes[groups[row]] > 1)
      project.run(
        'INSERT INTO grouping VALUES (?, ?, ?)',
        id,
        documents[groups[row]],
        inferred.get(groups[row]) ?? null,
      );
    for (let at = citations.offsets[row]; at < citations.offsets[row + 1]; at++)
      project.run(
        'INSERT INTO citations VALUES (?, ?, ?)',
        id,
        documents[citations.indices[at]],
        citations.values[at],
      );
  });
}
