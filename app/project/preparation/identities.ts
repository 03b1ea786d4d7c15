import { describePerson } from '../../corpus/people/describe.ts';
import { deletePerson, moveParties, readMembers, savePerson } from '../../store/people/identities.ts';
import type { Project } from '../../store/project.ts';

/** Lays the analyst's merges, splits and names over the inferred identities. Touches only the people concerned. */
export function applyIdentities(project: Project): void {
  project.write(['people'], () => {
    const people = moveParties(project);
    const membersOf = readMembers(project, people);
    for (const person of people) {
      const members = membersOf.get(person);
      if (!members) {
        deletePerson(project, person);
        continue;
      }
      const description = describePerson(members);
      const given = members.find((member) => member.given !== null)?.given;
      savePerson(project, person, {
        ...description,
        name: given ?? description.name,
        renamed: Boolean(given),
      });
    }
  });
}
