import { concatenate, toSortedSet } from '../../numeric/sorted-sets.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Role } from '../../protocol/records.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import { readParents, topOf } from '../../store/owners/parents.ts';
import { readParticipation, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { findDocuments, unitOf } from '../search/selection.ts';

/** Applicants by themselves are counted as owners: each stands for the top of its group. */
function asOwners(project: Project, roles: readonly Role[]): ((person: number) => number[]) | undefined {
  if (roles.length !== 1 || roles[0] !== 'applicant') return undefined;
  const parents = readParents(project);
  return (person) => [topOf(parents, person)];
}

/** Compressed rows: `people` has those of `documents[row]` from `offsets[row]` up to the next offset. */
export interface PeopleByDocument {
  documents: Int32Array;
  offsets: Int32Array;
  people: Int32Array;
  /** Every person's id is below this. */
  idLimit: number;
}

/** Keeps each person on the first document of a family alone. */
function oncePerFamily(
  project: Project,
  { documents, offsets, people, idLimit }: PeopleByDocument,
): PeopleByDocument {
  const familyOf = readFamilyOfPatents(project);
  const [seen, kept] = [new Set<string>(), new Int32Array(offsets.length)];
  let count = 0;
  documents.forEach((document, row) => {
    const family = familyOf.get(document);
    for (const person of people.slice(offsets[row], offsets[row + 1])) {
      if (family && seen.has(`${person} ${family.id}`)) continue;
      if (family) seen.add(`${person} ${family.id}`);
      people[count++] = person;
    }
    kept[row + 1] = count;
  });
  return { documents, offsets: kept, people: people.subarray(0, count), idLimit };
}

/** Each person on each document of the filter once, however many roles they have on it, or once for each family. */
export function peopleByDocument(
  project: Project,
  filter: Filter,
  roles: readonly Role[],
  standsFor = asOwners(project, roles),
): PeopleByDocument {
  const { starts, people: named, roles: held, idLimit } = readParticipation(project);
  const documents = findDocuments(project, filter);
  const wanted = Uint8Array.from(ROLES, (role) => Number(roles.includes(role)));
  const [lastSeenOn, offsets] = [new Int32Array(idLimit), new Int32Array(documents.length + 1)];
  let people: Int32Array = new Int32Array(
    documents.reduce((sum, document) => sum + starts[document + 1] - starts[document], 0),
  );
  let count = 0;
  const add = (person: number, document: number): void => {
    if (lastSeenOn[person] === document) return;
    lastSeenOn[person] = document;
    // Only `standsFor` can give more people than there are entries.
    if (count === people.length) people = concatenate([people, people]);
    people[count++] = person;
  };
  for (let row = 0; row < documents.length; row++) {
    const document = documents[row];
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) {
      if (wanted[held[at]] === 0) continue;
      if (standsFor) for (const owner of standsFor(named[at])) add(owner, document);
      else add(named[at], document);
    }
    offsets[row + 1] = count;
  }
  const found = { documents, offsets, people: people.subarray(0, count), idLimit };
  return unitOf(project, filter) === 'family' ? oncePerFamily(project, found) : found;
}

/** Indexed by person: on how many of the documents they are. `present` has those who are on any, ascending. */
export function countByPerson({ people, idLimit }: PeopleByDocument): {
  counts: Int32Array;
  present: Int32Array;
} {
  const [counts, present]: [Int32Array, number[]] = [new Int32Array(idLimit), []];
  for (const person of people) if (counts[person]++ === 0) present.push(person);
  return { counts, present: toSortedSet(present) };
}

/** Everyone by id, each with their rows of `listed.documents`. */
export function* rowsByPerson(listed: PeopleByDocument): Iterable<[person: number, rows: Int32Array]> {
  const { counts, present } = countByPerson(listed);
  const ends = new Int32Array(counts.length);
  let total = 0;
  for (const person of present) {
    ends[person] = total;
    total += counts[person];
  }
  const rows = transposeInto(listed, ends);
  for (const person of present) yield [person, rows.subarray(ends[person] - counts[person], ends[person])];
}

/** Moves each of `next` from the start of that person's rows to their end. */
function transposeInto({ documents, offsets, people }: PeopleByDocument, next: Int32Array): Int32Array {
  const rows = new Int32Array(people.length);
  for (let row = 0; row < documents.length; row++)
    for (let at = offsets[row]; at < offsets[row + 1]; at++) rows[next[people[at]]++] = row;
  return rows;
}
