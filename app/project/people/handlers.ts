import { topIndices } from '../../numeric/ranking.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Count, PersonCount } from '../../protocol/documents.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import type { BridgingPerson, peopleMethods, PersonRow } from '../../protocol/people.ts';
import type { Role } from '../../protocol/records.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { lineOf, readParents } from '../../store/owners/parents.ts';
import {
  countRoles,
  currentPerson,
  listSpellings,
  readPeople,
  readPerson,
  readSpellings,
  ROLES,
} from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { fold } from '../../query/words.ts';
import type { Handlers } from '../context.ts';
import { type Bridge, findBridges } from './bridges.ts';
import { contactsOf } from './correspondents.ts';
import { countByPerson, peopleByDocument, rowsByPerson } from './participants.ts';
import { cachedAnswer } from '../search/cached.ts';
import { clusterByDocument } from '../clusters/runs.ts';

function increment(counts: Map<number, number>, value: number): void {
  counts.set(value, (counts.get(value) ?? 0) + 1);
}

function commonestFirst(counts: Map<number, number>): Count<number>[] {
  return Array.from(counts, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count || a.value - b.value,
  );
}

/** Leaves out the people that the filter itself names. */
export function leadingPeople(project: Project, filter: Filter, limit: number, roles = ROLES): PersonCount[] {
  const { counts, present } = countByPerson(peopleByDocument(project, filter, roles));
  for (const person of filter.people ?? []) counts[currentPerson(project, person)] = 0;
  return topIndices(
    present.map((id) => counts[id]),
    limit,
    0,
  ).flatMap((at) => {
    const id = present[at];
    const person = readPerson(project, id);
    return person ? { id, name: person.name, address: person.address, count: counts[id] } : [];
  });
}

/** Everyone on the filter's documents, the busiest first. A person belongs to each cluster that holds one of theirs. */
export function peopleOf(project: Project, filter: Filter, roles = ROLES): PersonRow[] {
  const { run } = resolveAnalysis(project, filter);
  const clusterOf = run === undefined ? new Int32Array() : clusterByDocument(project, run);
  const people = readPeople(project);
  const listed = peopleByDocument(project, filter, roles);
  const clusterAt = listed.documents.map((document) => clusterOf.at(document) ?? UNASSIGNED);
  const counts = new Int32Array(clusterAt.reduce((last, cluster) => Math.max(last, cluster), 0) + 1);
  const rows: PersonRow[] = [];
  for (const [id, theirs] of rowsByPerson(listed)) {
    const clusters: number[] = [];
    for (const row of theirs)
      if (clusterAt[row] !== UNASSIGNED && counts[clusterAt[row]]++ === 0) clusters.push(clusterAt[row]);
    const memberships = clusters
      .sort((a, b) => counts[b] - counts[a] || a - b)
      .map((value) => ({ value, count: counts[value] }));
    for (const cluster of clusters) counts[cluster] = 0;
    const person = people.get(id);
    if (person)
      rows.push({
        id,
        name: person.name,
        address: person.address,
        kind: person.kind,
        documents: theirs.length,
        memberships,
      });
  }
  return rows.sort((a, b) => b.documents - a.documents || a.id - b.id);
}

/** Du 2018's table: how many people have one membership, two, and so on. */
export function countMemberships(people: PersonRow[]): Count<number>[] {
  const counts = new Map<number, number>();
  for (const { memberships } of people) increment(counts, memberships.length);
  return commonestFirst(counts).sort((a, b) => a.value - b.value);
}

/** The `limit` strongest bridges among `people`, listed by how many clusters they bridge. */
export function leadingBridges(
  people: PersonRow[],
  bridges: ReadonlyMap<number, Bridge>,
  limit: number,
): BridgingPerson[] {
  const rows = new Map(people.map((person) => [person.id, person]));
  return [...bridges]
    .slice(0, limit)
    .flatMap(([id, { clusters }]) => {
      const person = rows.get(id);
      return person ? { ...person, bridged: clusters } : [];
    })
    .sort((a, b) => b.bridged.length - a.bridged.length);
}

/** The window pages through one filter's people. */
function recentPeopleOf(project: Project, filter: Filter, role?: Role): PersonRow[] {
  return cachedAnswer(
    project,
    { name: 'people with memberships', filter, areas: ['people', 'runs'], variant: role },
    () => peopleOf(project, filter, role && [role]),
  );
}

/** Every name and address that each person goes by, folded for searching. An owner has its subsidiaries' too. */
function namesOf(project: Project, role?: Role): Map<number, string> {
  const grouped = role === 'applicant';
  return project.cached('names', ['corpus', 'people'], grouped, () => {
    const parents = grouped ? readParents(project) : new Map<number, number>();
    const names = new Map<number, string>();
    for (const { id, name, address } of [...readPeople(project).values(), ...listSpellings(project)])
      for (const owner of lineOf(parents, id))
        names.set(owner, `${names.get(owner) ?? ''} ${fold(`${name} ${address}`)}`);
    return names;
  });
}

function parentWithoutPatents(project: Project, id: number): PersonRow | undefined {
  const person = readPerson(project, id);
  return person &&
    readParents(project)
      .values()
      .some((parent) => parent === id)
    ? { ...person, documents: 0, memberships: [] }
    : undefined;
}

const byName = new Intl.Collator('en');

const ORDERS = {
  documents: (): number => 0,
  memberships: (a: PersonRow, b: PersonRow): number => b.memberships.length - a.memberships.length,
  name: (a: PersonRow, b: PersonRow): number => byName.compare(a.name, b.name),
};

export const peopleHandlers: Handlers<typeof peopleMethods> = {
  'people.find': (project, { filter, role, name, memberships, order, offset, limit }) => {
    const parts = fold(name)
      .split(/[\s,]+/)
      .filter(Boolean);
    const names = parts.length > 0 ? namesOf(project, role) : undefined;
    const found = recentPeopleOf(project, filter, role)
      .filter((person) => memberships === undefined || person.memberships.length === memberships)
      .filter(({ id }) => parts.every((part) => names?.get(id)?.includes(part)))
      .sort(ORDERS[order]);
    return { total: found.length, people: found.slice(offset, offset + limit) };
  },
  'people.identify': (project, { ids }) =>
    ids.map((id) => readPerson(project, currentPerson(project, id)) ?? null),
  'people.get': (project, asked) => {
    const id = currentPerson(project, asked.id);
    const person =
      peopleOf(project, { people: [id] }).find((row) => row.id === id) ??
      peopleOf(project, { analysis: WHOLE_PROJECT, people: [id], withSetAside: true }).find(
        (row) => row.id === id,
      ) ??
      parentWithoutPatents(project, id);
    if (!person) throw new SkeinError('input', 'That person is no longer in the project.');
    return { ...person, spellings: readSpellings(project, id), roles: countRoles(project, id) };
  },
  'people.contacts': (project, { id, filter }) => contactsOf(project, currentPerson(project, id), filter),
  'people.bridges': (project, { filter, role, limit }) =>
    leadingBridges(recentPeopleOf(project, filter, role), findBridges(project, filter, { role }), limit),
  'people.memberships': (project, { filter, role }) =>
    countMemberships(recentPeopleOf(project, filter, role)),
};
