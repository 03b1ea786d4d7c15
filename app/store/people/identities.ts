import type { PersonKind } from '../../protocol/people.ts';
import type { Project } from '../project.ts';

export interface Inference {
  party: number;
  inferred: number;
  kind: PersonKind;
  documents: number;
  sent: number;
}

interface MemberRow extends Omit<Inference, 'inferred'> {
  person: number;
  address: string;
  name: string;
  /** The name that the analyst gave. */
  given: string | null;
}

interface PersonRecord {
  name: string;
  address: string;
  kind: PersonKind;
  renamed: boolean;
}

export function readIdentities(project: Project): Inference[] {
  return project.rows('SELECT party, inferred, kind, documents, sent FROM identities');
}

/** Replaces all identities, and leaves every person to be described afresh. */
export function saveIdentities(project: Project, identities: Inference[]): void {
  project.run('DELETE FROM identities');
  project.run('DELETE FROM people');
  for (const { party, inferred, kind, documents, sent } of identities.toSorted((a, b) => a.party - b.party)) {
    project.run(
      'INSERT INTO identities VALUES (?, ?, ?, ?, ?, ?)',
      party,
      inferred,
      inferred,
      kind,
      documents,
      sent,
    );
  }
}

/** Replaces those that differ, and leaves their people to be described afresh. */
export function saveSomeIdentities(project: Project, identities: Inference[]): void {
  for (const { party, inferred, kind, documents, sent } of identities) {
    const person = project.value<number>(
      `INSERT INTO identities VALUES (@party, @inferred, @inferred, @kind, @documents, @sent)
       ON CONFLICT DO UPDATE SET (inferred, kind, documents, sent) = (@inferred, @kind, @documents, @sent)
       WHERE (inferred, kind, documents, sent) != (@inferred, @kind, @documents, @sent)
       RETURNING person`,
      { party, inferred, kind, documents, sent },
    );
    if (person !== undefined) deletePerson(project, person);
  }
}

/** Carries out the analyst's merges and splits, and returns the people whose rows are now missing or out of date. */
export function moveParties(project: Project): number[] {
  const moved = project.rows<{ party: number; before: number; after: number }>(
    `SELECT i.party, i.person AS before, coalesce(own.anchor, led.anchor, i.inferred) AS after FROM identities i
     LEFT JOIN party_moves own ON own.party = i.party
     LEFT JOIN party_moves led ON led.party = i.inferred
     WHERE before != after`,
  );
  for (const { party, after } of moved)
    project.run('UPDATE identities SET person = ? WHERE party = ?', after, party);
  const others = project.column<number>(
    `SELECT person FROM identities WHERE person NOT IN (SELECT id FROM people)
     UNION SELECT person FROM person_names JOIN identities USING (party)
     UNION SELECT id FROM people WHERE renamed`,
  );
  return [...new Set([...others, ...moved.flatMap(({ before, after }) => [before, after])])];
}

/** Each person's spellings. The one that they are known by comes first. */
export function readMembers(project: Project, people: number[]): Map<number, MemberRow[]> {
  const rows = project.rows<MemberRow>(
    `SELECT person, party, address, parties.name, kind, documents, sent, person_names.name AS given
     FROM identities JOIN parties ON parties.id = party LEFT JOIN person_names USING (party)
     WHERE person IN (SELECT value FROM json_each(?)) ORDER BY party != person, party`,
    JSON.stringify(people),
  );
  return Map.groupBy(rows, ({ person }) => person);
}

export function savePerson(
  project: Project,
  id: number,
  { name, address, kind, renamed }: PersonRecord,
): void {
  project.run('REPLACE INTO people VALUES (?, ?, ?, ?, ?)', id, name, address, kind, Number(renamed));
}

export function deletePerson(project: Project, id: number): void {
  project.run('DELETE FROM people WHERE id = ?', id);
}

/** By party id: its person, or -1 where no party has that id. */
export function readPersonOfParties(project: Project): Int32Array {
  const people = new Int32Array(
    (project.value<number | null>('SELECT max(party) FROM identities') ?? 0) + 1,
  ).fill(-1);
  for (const { party, person } of project.each<{ party: number; person: number }>(
    'SELECT party, person FROM identities',
  )) {
    people[party] = person;
  }
  return people;
}

export function readRobots(project: Project): Set<number> {
  return new Set(project.column<number>("SELECT id FROM people WHERE kind = 'robot'"));
}
