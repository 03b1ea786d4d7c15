import type { Project } from '../project.ts';
import { LOCAL_DATE } from '../time-zone/time-zone.ts';

export interface UsedSpelling {
  party: number;
  person: number;
  name: string;
  address: string;
  documents: number;
}

/** The spellings of those who are no list, robot or organisation, the most used first. */
export function listUsedSpellings(project: Project): UsedSpelling[] {
  return project.rows(
    `SELECT party, person, parties.name, parties.address, documents
     FROM identities JOIN parties ON parties.id = party JOIN people ON people.id = person
     WHERE people.kind = 'person' AND documents > 0 ORDER BY documents DESC, party`,
  );
}

/** Pairs of people whom the analyst has called two, by refusing an offer or by splitting what was inferred. */
export function listRefusals(project: Project): { first: number; second: number }[] {
  return project.rows(
    `SELECT a.person AS first, b.person AS second FROM merge_refusals r
     JOIN identities a ON a.party = r.first JOIN identities b ON b.party = r.second WHERE a.person != b.person
     UNION SELECT a.person, b.person FROM party_moves
     JOIN identities a USING (party) JOIN identities b ON b.party = a.inferred WHERE a.person != b.person`,
  );
}

export interface Holding {
  date: number | null;
  custodians: string[];
}

/** By document. */
export function readHoldings(project: Project): Map<number, Holding> {
  return project.cached('holdings', ['corpus', 'zone'], null, () => {
    const rows = project.rows<{ id: number; date: number | null; held: string }>(
      `SELECT id, ${LOCAL_DATE} AS date,
         (SELECT json_group_array(DISTINCT custodian) FROM ledger WHERE document = d.id AND custodian != '') AS held
       FROM documents d`,
    );
    return new Map(
      rows.map(({ id, date, held }) => [id, { date, custodians: JSON.parse(held) as string[] }]),
    );
  });
}

/** Who has this address, or this name where a spelling has no address. */
export function listPartiesWritten(project: Project, written: string): { party: number; person: number }[] {
  return project.rows(
    `SELECT party, person FROM identities JOIN parties ON id = party
     WHERE address = lower(@written) OR address = @written OR (address = '' AND name = @written COLLATE NOCASE)`,
    { written },
  );
}
