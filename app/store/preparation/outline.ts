import type { DocumentKind, MailDetails, Role } from '../../protocol/records.ts';
import { loadStructure, saveStructure } from '../arrays.ts';
import type { Project } from '../project.ts';

const OWNER = 'outline';

/** A document without its text. */
export interface OutlineRow {
  id: number;
  kind: DocumentKind;
  title: string;
  date: number | null;
  /** JSON: MailDetails */
  mail: string | null;
}

interface EnvelopeRow extends Omit<OutlineRow, 'mail'> {
  mail: Partial<MailDetails>;
  parties: { party: number; role: Role }[];
}

interface PartyRow {
  id: number;
  address: string;
  name: string;
}

/** By id. Unless `all` are wanted, those that are new or were edited since `saveOutlineState`. */
export function* readEnvelopes(project: Project, { all }: { all: boolean }): Generator<EnvelopeRow> {
  const conditions = all ? ['TRUE'] : ['id IN outline_edits', 'id > (SELECT last_document FROM outlined)'];
  for (const condition of conditions) {
    const rows = project.each<OutlineRow & { parties: string }>(
      `SELECT id, kind, title, date, details ->> '$.mail' AS mail,
         (SELECT json_group_array(json_object('party', party, 'role', role)) FROM participants WHERE document = id) AS parties
       FROM documents CROSS JOIN bodies ON document = id WHERE ${condition} ORDER BY id`,
    );
    for (const { id, kind, title, date, mail, parties } of rows) {
      const named = JSON.parse(parties) as EnvelopeRow['parties'];
      yield { id, kind, title, date, mail: JSON.parse(mail ?? '{}') as EnvelopeRow['mail'], parties: named };
    }
  }
}

export function readParties(project: Project, after = 0): PartyRow[] {
  return project.rows('SELECT id, address, name FROM parties WHERE id > ? ORDER BY id', after);
}

export function readSomeParties(project: Project, ids: Int32Array): PartyRow[] {
  const sql =
    'SELECT id, address, name FROM parties WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id';
  return project.rows(sql, `[${ids.join()}]`);
}

/** Undefined where there is none, or a document or party that it knows was deleted. */
export function loadOutlineState(project: Project): unknown {
  return project.value('SELECT 1 FROM outlined') === undefined ? undefined : loadStructure(project, OWNER);
}

/** From here on, edits to the documents up to `last` are noted. */
export function saveOutlineState(
  project: Project,
  state: unknown,
  last: { document: number; party: number },
): void {
  saveStructure(project, OWNER, state);
  for (const table of ['outlined', 'outline_edits', 'outline_link_edits'])
    project.run(`DELETE FROM ${table}`);
  project.run('INSERT INTO outlined VALUES (@document, @party)', last);
}
