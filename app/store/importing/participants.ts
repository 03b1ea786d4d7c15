import type { Party } from '../../protocol/records.ts';
import type { Project } from '../project.ts';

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

function idOf(project: Project, { address, name }: Party, ids: PartyIds): number {
  const key = `${address.length} ${address}${name}`;
  const known = ids.get(key);
  if (known !== undefined) return known;
  const insert = 'INSERT INTO parties (address, name) VALUES (?, ?)';
  const id =
    project.value<number>('SELECT id FROM parties WHERE address = ? AND name = ?', address, name) ??
    Number(project.run(insert, address, name).lastInsertRowid);
  if (ids.size >= MAX_PARTY_IDS) ids.clear();
  ids.set(key, id);
  return id;
}
