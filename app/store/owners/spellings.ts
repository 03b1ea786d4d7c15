import { readPersonOfParties } from '../people/identities.ts';
import type { Project } from '../project.ts';
import { updateIndex } from '../search/indexing.ts';
import { membersOf, readParents } from './parents.ts';

export interface ApplicantSpelling {
  party: number;
  person: number;
  name: string;
  /** The analyst has merged or split it. */
  moved: number;
}

/** Every spelling of an applicant or of a parent, the most used first. */
export function listApplicantSpellings(project: Project): ApplicantSpelling[] {
  return project.rows(
    `SELECT party, person, name, party IN (SELECT party FROM party_moves) AS moved
     FROM identities i JOIN parties ON id = party
     WHERE EXISTS (SELECT 1 FROM participants WHERE party = i.party AND role = 'applicant')
       OR party IN (SELECT parent FROM owner_parents)
     ORDER BY documents DESC, party`,
  );
}

/** The party of a parent that need not stand on any patent. Its person is described by `applyIdentities`. */
export function addParentName(project: Project, name: string): number {
  project.run(`INSERT OR IGNORE INTO parties (address, name) VALUES ('', ?)`, name);
  const party = project.value<number>(`SELECT id FROM parties WHERE address = '' AND name = ?`, name) ?? 0;
  project.run(`INSERT OR IGNORE INTO identities VALUES (@party, @party, @party, 'organisation', 0, 0)`, {
    party,
  });
  updateIndex(project);
  return party;
}

/** By party: on how many of these documents it is an applicant. */
export function countSpellings(project: Project, documents: Int32Array): Map<number, number> {
  const rows = project.rows<{ party: number; count: number }>(
    `SELECT party, count(DISTINCT document) AS count FROM participants
     WHERE role = 'applicant' AND document IN (SELECT value FROM json_each(?)) GROUP BY party`,
    `[${documents.join()}]`,
  );
  return new Map(rows.map(({ party, count }) => [party, count]));
}

/** These spellings, and those of their subsidiaries. */
export function withSubsidiaries(project: Project, parties: number[]): number[] {
  const parents = readParents(project);
  if (parents.size === 0) return parties;
  const personOf = readPersonOfParties(project);
  const members = new Set(parties.flatMap((party) => membersOf(parents, personOf[party]).slice(1)));
  return [...parties, ...personOf.keys().filter((party) => members.has(personOf[party]))];
}
