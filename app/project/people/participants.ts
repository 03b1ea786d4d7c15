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

/** Visits each person on each document of the filter once, however many roles they have on it, or once for each family. */
export function visitPeople(
  project: Project,
  filter: Filter,
  roles: readonly Role[],
  visit: (person: number, document: number) => void,
  standsFor = asOwners(project, roles),
): void {
  const participation = readParticipation(project);
  const wanted = ROLES.map((role) => roles.includes(role));
  const lastSeenOn = new Int32Array(participation.idLimit);
  const familyOf = unitOf(project, filter) === 'family' ? readFamilyOfPatents(project) : undefined;
  const seenInFamily = new Set<string>();
  const visitOnce = (person: number, document: number): void => {
    if (lastSeenOn[person] === document) return;
    lastSeenOn[person] = document;
    const family = familyOf?.get(document);
    if (family) {
      const pair = `${person} ${family.id}`;
      if (seenInFamily.has(pair)) return;
      seenInFamily.add(pair);
    }
    visit(person, document);
  };
  const { starts, people, roles: held } = participation;
  for (const document of findDocuments(project, filter)) {
    for (let at = starts[document], end = starts[document + 1]; at < end; at++) {
      if (!wanted[held[at]]) continue;
      if (standsFor) for (const owner of standsFor(people[at])) visitOnce(owner, document);
      else visitOnce(people[at], document);
    }
  }
}

/** Indexed by person: on how many of the filter's documents they are. */
export function countByPerson(project: Project, filter: Filter, roles: readonly Role[]): Int32Array {
  const counts = new Int32Array(readParticipation(project).idLimit);
  visitPeople(project, filter, roles, (person) => counts[person]++);
  return counts;
}

/** Everyone on the filter's documents by id, each with theirs. */
export function* documentsByPerson(
  project: Project,
  filter: Filter,
  roles: readonly Role[],
): Iterable<[person: number, documents: Int32Array]> {
  const counts = countByPerson(project, filter, roles);
  const ends = new Int32Array(counts.length);
  let total = 0;
  counts.forEach((count, person) => {
    ends[person] = total;
    total += count;
  });
  const documents = new Int32Array(total);
  visitPeople(project, filter, roles, (person, document) => (documents[ends[person]++] = document));
  for (let person = 0; person < counts.length; person++)
    if (counts[person] > 0) yield [person, documents.subarray(ends[person] - counts[person], ends[person])];
}
