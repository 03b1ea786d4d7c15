import type { Owner } from '../../protocol/owners.ts';
import { readParents, topOf } from '../../store/owners/parents.ts';
import { readParticipation, readPeople, ROLES } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';

const APPLICANT = ROLES.indexOf('applicant');

/**
 * By document: its applicants, each replaced by the top of its group, and named once. A patent without applicants
 * has no entry. The filter `{ owner: id }` selects an owner's patents.
 */
export function readOwners(project: Project): ReadonlyMap<number, Owner[]> {
  return project.cached('owners', ['corpus', 'people'], null, () => {
    const { documents, people, roles } = readParticipation(project);
    const [parents, everyone] = [readParents(project), readPeople(project)];
    const owners = new Map<number, Owner[]>();
    documents.forEach((document, at) => {
      if (roles[at] !== APPLICANT) return;
      const id = topOf(parents, people[at]);
      const found = owners.get(document) ?? [];
      if (!found.some((owner) => owner.id === id))
        owners.set(document, [...found, { id, name: everyone.get(id)?.name ?? '' }]);
    });
    return owners;
  });
}
