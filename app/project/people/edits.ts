import { SkeinError } from '../../protocol/errors.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import { readParents } from '../../store/owners/parents.ts';
import { readMembers } from '../../store/people/identities.ts';
import { personOfParty, readPeople, readSpellings } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { applyIdentities } from '../preparation/identities.ts';

export function nameOf(project: Project, person: number): string {
  const name = readPeople(project).get(person)?.name;
  if (name === undefined) throw new SkeinError('input', 'That person is no longer in the project.');
  return name;
}

export function partiesOf(project: Project, person: number): number[] {
  return readSpellings(project, person).map(({ party }) => party);
}

/** Spellings that a later import ties to these parties go the same way. */
export function move(parties: number[], anchor: number): Change[] {
  return parties.map((party) => ({ table: 'party_moves', key: party, row: { anchor } }));
}

export function editPeople(project: Project, description: string, changes: Change[]): void {
  project.write(['people'], () => {
    recordEdit(project, description, changes);
    applyIdentities(project);
  });
}

/** In each group, the others join the first. */
export function mergeGroups(project: Project, description: string, groups: number[][]): void {
  const changes = groups.flatMap((people) =>
    people.flatMap((person) => move(partiesOf(project, person), people[0])),
  );
  editPeople(project, description, changes);
}

export function setParent(parties: number[], parent: number | null): Change[] {
  return parties.map((party) => ({
    table: 'owner_parents',
    key: party,
    row: parent === null ? null : { parent },
  }));
}

export function mergePeople(project: Project, people: number[]): void {
  mergeGroups(project, `Merge ${people.map((person) => nameOf(project, person)).join(', ')}`, [people]);
}

function refusal(first: number, second: number): Change {
  return { table: 'merge_refusals', key: [first, second], row: {} };
}

/** Their spellings are pinned too, so that no later import finds reason to join them. */
export function keepApart(project: Project, people: number[]): void {
  const description = `Keep ${people.map((person) => nameOf(project, person)).join(' and ')} apart`;
  const [first, second] = people.map((person) => partiesOf(project, person));
  editPeople(project, description, [
    ...move(first, people[0]),
    ...move(second, people[1]),
    refusal(first[0], second[0]),
  ]);
}

/** Those who leave are somebody else: they lose a name given to the whole, and keep one that they had before a merge. */
function dropSharedNames(project: Project, person: number, leaving: number[]): Change[] {
  const named = (readMembers(project, [person]).get(person) ?? []).filter(({ given }) => given !== null);
  const kept = new Set(named.filter(({ party }) => !leaving.includes(party)).map(({ given }) => given));
  return named
    .filter(({ party, given }) => leaving.includes(party) && kept.has(given))
    .map(({ party }) => ({ table: 'person_names', key: party, row: null }));
}

/** A subsidiary keeps its parent, and those who leave it have none. */
function leaveGroup(project: Project, person: number, staying: number[], leaving: number[]): Change[] {
  const parent = readParents(project).get(person);
  return parent === undefined ? [] : [...setParent(staying, parent), ...setParent(leaving, null)];
}

export function splitPerson(project: Project, leaving: number[]): void {
  const person = personOfParty(project, leaving[0]) ?? 0;
  const parties = partiesOf(project, person);
  const staying = parties.filter((party) => !leaving.includes(party));
  if (staying.length === 0 || !leaving.every((party) => parties.includes(party))) {
    throw new SkeinError('input', 'Choose some, but not all, of the spellings of one person.');
  }
  // A person is known by one of their own parties, so whichever side holds that party keeps the id.
  const anchorOf = (side: number[]): number => (side.includes(person) ? person : side[0]);
  const changes = [
    ...move(staying, anchorOf(staying)),
    ...move(leaving, anchorOf(leaving)),
    ...dropSharedNames(project, person, leaving),
    ...leaveGroup(project, person, staying, leaving),
    refusal(staying[0], leaving[0]),
  ];
  editPeople(project, `Split ${nameOf(project, person)}`, changes);
}

export function renamePerson(project: Project, person: number, name: string): void {
  const before = nameOf(project, person);
  const changes = partiesOf(project, person).map((party): Change => ({
    table: 'person_names',
    key: party,
    row: name ? { name } : null,
  }));
  editPeople(project, name ? `Rename ${before} to “${name}”` : `Restore the name of ${before}`, changes);
}
