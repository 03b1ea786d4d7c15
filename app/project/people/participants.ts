import type { Filter } from '../../protocol/filter.ts';
import type { Role } from '../../protocol/records.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import { readParticipation, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { findDocuments, unitOf } from '../search/selection.ts';

/** Visits each person on each document of the filter once, however many roles they have on it, or once for each family. */
export function visitPeople(
  project: Project,
  filter: Filter,
  roles: readonly Role[],
  visit: (person: number, document: number) => void,
): void {
  const participation = readParticipation(project);
  const wanted = ROLES.map((role) => roles.includes(role));
  const lastSeenOn = new Int32Array(participation.idLimit);
  const familyOf = unitOf(project, filter) === 'family' ? readFamilyOfPatents(project) : undefined;
  const seenInFamily = new Set<string>();
  let at = 0;
  for (const document of findDocuments(project, filter)) {
    const family = familyOf?.get(document);
    while (participation.documents[at] < document) at++;
    for (; participation.documents[at] === document; at++) {
      const person = participation.people[at];
      if (!wanted[participation.roles[at]] || lastSeenOn[person] === document) continue;
      lastSeenOn[person] = document;
      if (family) {
        const pair = `${person} ${family.id}`;
        if (seenInFamily.has(pair)) continue;
        seenInFamily.add(pair);
      }
      visit(person, document);
    }
  }
}
