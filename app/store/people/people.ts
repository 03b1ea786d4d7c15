import type { Count } from '../../protocol/documents.ts';
import type { PersonRow, PersonView } from '../../protocol/people.ts';
import type { Role } from '../../protocol/records.ts';
import { cachedForCorpus, documentIdLimit, readPreparedColumns } from '../documents/by-document.ts';
import { currentPersonSql } from '../search/person-conditions.ts';
import type { Project } from '../project.ts';

export type Person = Pick<PersonRow, 'id' | 'name' | 'address' | 'kind'>;

/** One entry for each time that a person stands on a document, in the order of the documents. */
export interface Participation {
  /** Indexed by document id: where its entries start. They end where the next id's start. */
  starts: Int32Array;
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
  return project.shared.cached('people', ['corpus', 'people'], null, () => {
    const people = project.rows<Person>('SELECT id, name, address, kind FROM people');
    return new Map(people.map((person) => [person.id, person]));
  });
}

export function readPerson(project: Project, id: number): Person | undefined {
  return project.row('SELECT id, name, address, kind FROM people WHERE id = ?', id);
}

/** Ascending. */
export function listPersonIds(project: Project): Int32Array {
  return project.shared.cached('person ids', ['corpus', 'people'], null, () =>
    project.integers('SELECT id FROM people').sort(),
  );
}

/** Lists and robots. */
export function listImpersonal(project: Project): Int32Array {
  return project.shared.cached('lists and robots', ['corpus', 'people'], null, () =>
    project.integers(`SELECT id FROM people WHERE kind IN ('list', 'robot')`).sort(),
  );
}

type PartyColumns = Pick<Participation, 'starts' | 'parties' | 'roles'>;

export function readPartyColumns(project: Project): PartyColumns {
  const column = (value: string): number[] =>
    project.column(`SELECT ${value} FROM participants ORDER BY document, position`);
  return cachedForCorpus(project, 'participants', () => {
    const starts = new Int32Array(documentIdLimit(project) + 1);
    const prepared = readPreparedColumns(project, ['partyOffsets', 'parties', 'roles']);
    if (prepared) {
      const { documents, partyOffsets } = prepared;
      documents.forEach((id, row) => (starts[id + 1] = partyOffsets[row + 1] - partyOffsets[row]));
    } else for (const id of column('document')) starts[id + 1]++;
    for (let id = 1; id < starts.length; id++) starts[id] += starts[id - 1];
    const role = `CASE role ${ROLES.map((name, at) => `WHEN '${name}' THEN ${at}`).join(' ')} END`;
    return {
      starts,
      parties: prepared?.parties ?? new Int32Array(column('party')),
      roles: prepared?.roles ?? new Uint8Array(column(role)),
    };
  });
}

/** Held as columns, since counting people in SQL for every change of a filter takes seconds on a large corpus. */
export function readParticipation(project: Project): Participation {
  const columns = readPartyColumns(project);
  return project.shared.cached('participation', ['corpus', 'people'], columns.parties.length, () => {
    const { starts, parties } = columns;
    const [{ limit, ...lists }] = project.rows<{ limit: number; parties: string; people: string }>(
      `SELECT ifnull(max(party), 0) + 1 AS "limit", json_group_array(party) AS parties, json_group_array(person) AS people
       FROM identities`,
    );
    const [personOf, identified] = [new Int32Array(limit), JSON.parse(lists.people) as number[]];
    (JSON.parse(lists.parties) as number[]).forEach((party, at) => (personOf[party] = identified[at]));
    const [documents, people] = [new Int32Array(parties.length), new Int32Array(parties.length)];
    for (let id = 0, at = 0; at < parties.length; id++)
      for (; at < starts[id + 1]; at++) {
        documents[at] = id;
        people[at] = personOf[parties[at]];
      }
    return { ...columns, documents, people, idLimit: limit };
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
