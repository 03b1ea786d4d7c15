import type { Party } from '../../protocol/records.ts';
import { readParties } from '../documents/documents.ts';
import type { Project } from '../project.ts';
import { furtherRecipients } from './copies.ts';

/** The ids of spellings that were met lately. It holds only until a party is deleted or a transaction fails. */
export type PartyIds = Map<string, number>;

const MAX_PARTY_IDS = 250_000;

export function addParticipants(
  project: Project,
  document: number,
  parties: Party[],
  firstPosition: number,
  ids: PartyIds = new Map(),
): void {
  const sql = 'INSERT OR IGNORE INTO participants VALUES (?, ?, ?, ?)';
  parties.forEach((party, at) =>
    project.run(sql, document, firstPosition + at, idOf(project, party, ids), party.role),
  );
}

/** Gives a message the recipients that only a later copy of it shows. */
export function supplyRecipients(project: Project, document: number, parties: Party[], ids?: PartyIds): void {
  const stored = project.value(
    'SELECT group_concat(role || party) FROM participants WHERE document = ?',
    document,
  );
  // Nearly every copy has just the same.
  if (stored === parties.map((party) => `${party.role}${ids?.get(keyOf(party))}`).join()) return;
  const known = readParties(project, document);
  const further = furtherRecipients(known, parties);
  if (further.length === 0) return;
  addParticipants(project, document, further, known.length, ids);
  project.run(
    'INSERT OR IGNORE INTO outline_edits SELECT @document FROM outlined WHERE @document <= last_document',
    { document },
  );
}

function keyOf({ address, name }: Party): string {
  return `${address.length} ${address}${name}`;
}

function idOf(project: Project, party: Party, ids: PartyIds): number {
  const key = keyOf(party);
  const known = ids.get(key);
  if (known !== undefined) return known;
  const { address, name } = party;
  const insert = 'INSERT INTO parties (address, name) VALUES (?, ?)';
  const id =
    project.value<number>('SELECT id FROM parties WHERE address = ? AND name = ?', address, name) ??
    Number(project.run(insert, address, name).lastInsertRowid);
  if (ids.size >= MAX_PARTY_IDS) ids.clear();
  ids.set(key, id);
  return id;
}
