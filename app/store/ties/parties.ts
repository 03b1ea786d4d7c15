import type { Project } from '../project.ts';

export interface PartyRow {
  id: number;
  person: number;
  address: string;
  name: string;
}

export function listParties(project: Project): PartyRow[] {
  return project.rows('SELECT id, person, address, name FROM parties JOIN identities ON party = id');
}
