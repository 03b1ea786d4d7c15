import type { Count } from '../../protocol/documents.ts';
import type { PersonRow, PersonView } from '../../protocol/people.ts';
import type { Role } from '../../protocol/records.ts';
import { currentPersonSql } from '../search/person-conditions.ts';
import type { Project } from '../project.ts';

export type Person = Pick<PersonRow, 'id' | 'name' | 'address' | 'kind'>;

/** One entry for each time that a person stands on a document, in the order of the documents. */
export interface Participation {
  documents: Int32Array;
  people: Int32Array;
  parties: Int32Array;
  /** Indices into `ROLES`. */
  roles: Uint8Array;
  /** Every person's id is below this. */
  idLimit: number;
}

export const ROLES: readonly Role[] = ['from', 'to', 'cc', 'bcc', 'author', 'inventor', 'applicant'];

export function readPeople(project: Project): Map<number, Person> {
  return project.cached('people', ['corpus', 'people'], null, () => {
    const people = project.rows<Person>('SELECT id, name, address, kind FROM people');
    return new Map(people.map((person) => [person.id, person]));
  });
}

/** Held as columns, since counting people in SQL for every change of a filter takes seconds on a large corpus. */
export function readParticipation(project: Project): Participation {
  // One row of JSON leaves SQLite several times faster than millions of rows do.
  const column = (value: string): number[] =>
    JSON.parse(
      project.value<string>(
        `SELECT json_group_array(value) FROM (SELECT ${value} AS value FROM participants ORDER BY document, position)`,
      ) ?? '[]',
    ) as number[];
  const { documents, parties, roles } = project.cached('participants', ['corpus'], null, () =>
    project.read(() => ({
      documents: new Int32Array(column('document')),
      parties: new Int32Array(column('party')),
      roles: new Uint8Array(
        column(`CASE role ${ROLES.map((role, at) => `WHEN '${role}' THEN ${at}`).join(' ')} END`),
      ),
    })),
  );
  return project.cached('participation', ['corpus', 'people'], null, () => {
    const identities = project.rows<{ party: number; person: number }>(
      'SELECT party, person FROM identities ORDER BY party',
    );
    const personOf = new Int32Array((identities.at(-1)?.party ?? 0) + 1);
    for (const { party, person } of identities) personOf[party] = person;
    return {
      documents,
      parties,
      people: parties.map((party) => personOf[party]),
      roles,
      idLimit: personOf.length,
    };
  });
}

export function readSpellings(project: Project, person: number): PersonView['spellings'] {
  return project.rows(
    `SELECT party, address, name, (SELECT count(DISTINCT document) FROM participants WHERE party = parties.id) AS documents
     FROM identities JOIN parties ON id = party WHERE person = ? ORDER BY documents DESC, party`,
    person,
  );
}

export function countRoles(project: Project, person: number): Count<Role>[] {
  return project.rows(
    `SELECT role AS value, count(DISTINCT document) AS count FROM identities JOIN participants USING (party)
     WHERE person = ? GROUP BY role ORDER BY count DESC`,
    person,
  );
}

/** The id stays as it is where nobody has it any more. */
export function currentPerson(project: Project, id: number): number {
  return project.value<number | null>(`SELECT ${currentPersonSql('@id')}`, { id }) ?? id;
}

export function personOfParty(project: Project, party: number): number | undefined {
  return project.value('SELECT person FROM identities WHERE party = ?', party);
}

/** Every spelling, under the id and kind of the person that it belongs to. */
export function listSpellings(project: Project): Person[] {
  return project.rows(
    `SELECT person AS id, parties.name, parties.address, people.kind
     FROM identities JOIN parties ON parties.id = party JOIN people ON people.id = person`,
  );
}
