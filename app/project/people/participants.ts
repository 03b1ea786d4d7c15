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
  let at = 0;
  for (const document of findDocuments(project, filter)) {
    while (participation.documents[at] < document) at++;
    for (; participation.documents[at] === document; at++) {
      const person = participation.people[at];
      if (!wanted[participation.roles[at]]) continue;
      if (standsFor) for (const owner of standsFor(person)) visitOnce(owner, document);
      else visitOnce(person, document);
    }
  }
}
