import { describePerson } from '../../corpus/people/describe.ts';
import { deletePerson, moveParties, readMembers, savePerson } from '../../store/identities.ts';
import type { Project } from '../../store/project.ts';

/** Lays the analyst's merges, splits and names over the inferred identities. Touches only the people concerned. */
export function applyIdentities(project: Project): void {
  project.write(['people'], () => {
    for (const person of moveParties(project)) {
      const members = readMembers(project, person);
      if (members.length === 0) {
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
