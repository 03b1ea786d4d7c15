import { groupByFirm } from '../../corpus/owners/firm-names.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { fold } from '../../query/words.ts';
import { lineOf, readParents } from '../../store/owners/parents.ts';
import { addParentName, listApplicantSpellings } from '../../store/owners/spellings.ts';
import { currentPerson, readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { formatCount } from '../../wording/format.ts';
import { editPeople, nameOf, partiesOf, setParent } from '../people/edits.ts';

/** The applicant or parent with this name or spelling, or else with one that would be merged with it. */
export function findOwner(project: Project, name: string): number | undefined {
  const spellings = listApplicantSpellings(project);
  const people = readPeople(project);
  const names = [
    ...spellings.map(({ person }) => ({ person, name: people.get(person)?.name ?? '' })),
    ...spellings,
  ];
  const exact = names.find((one) => one.name === name) ?? names.find((one) => fold(one.name) === fold(name));
  if (exact) return exact.person;
  const asked = { person: undefined, name };
  const alike = groupByFirm([...names, asked], (one) => one.name).find((group) => group.includes(asked));
  const found = new Set(alike?.flatMap(({ person }) => person ?? []));
  return found.size === 1 ? [...found][0] : undefined;
}

function describe(project: Project, owners: number[]): string {
  const names = owners.map((owner) => nameOf(project, owner));
  return names.length > 2 ? formatCount(names.length, 'applicant') : names.join(' and ');
}

export function groupOwners(project: Project, ids: number[], parent: number | string): void {
  const known = typeof parent === 'string' ? findOwner(project, parent) : currentPerson(project, parent);
  const parentName = known === undefined ? String(parent) : nameOf(project, known);
  const owners = [...new Set(ids.map((id) => currentPerson(project, id)))].filter((id) => id !== known);
  if (owners.length === 0)
    throw new SkeinError(
      'input',
      `${parentName} cannot be its own parent; choose another applicant or a new name.`,
    );
  const above = known === undefined ? [] : lineOf(readParents(project), known);
  const circular = owners.find((owner) => above.includes(owner));
  if (circular !== undefined)
    throw new SkeinError(
      'input',
      `${parentName} belongs to ${nameOf(project, circular)}; take it out of that group first.`,
    );
  const description = `Group ${describe(project, owners)} under ${parentName}`;
  const parties = owners.flatMap((owner) => partiesOf(project, owner));
  project.write([], () => {
    editPeople(project, description, setParent(parties, known ?? addParentName(project, parentName)));
  });
}

export function ungroupOwners(project: Project, ids: number[]): void {
  const owners = ids.map((id) => currentPerson(project, id));
  const free = owners.find((owner) => !readParents(project).has(owner));
  if (free !== undefined) throw new SkeinError('input', `${nameOf(project, free)} has no parent.`);
  const parties = owners.flatMap((owner) => partiesOf(project, owner));
  editPeople(project, `Take ${describe(project, owners)} out of the group`, setParent(parties, null));
}
