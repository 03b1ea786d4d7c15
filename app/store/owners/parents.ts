import type { Project } from '../project.ts';

/** Each subsidiary's parent, as people. A merge can close a circle of parents, whose last link is then left out. */
export function readParents(project: Project): Map<number, number> {
  return project.cached('owner parents', ['corpus', 'people'], null, () => {
    const parents = new Map<number, number>();
    for (const { child, parent } of project.rows<{ child: number; parent: number }>(
      `SELECT c.person AS child, p.person AS parent FROM owner_parents o
       JOIN identities c ON c.party = o.party JOIN identities p ON p.party = o.parent
       ORDER BY c.party != c.person, c.party`,
    ))
      if (!parents.has(child) && !lineOf(parents, parent).includes(child)) parents.set(child, parent);
    return parents;
  });
}

/** The applicant, then its parent, and so on to the top. */
export function lineOf(parents: ReadonlyMap<number, number>, person: number): number[] {
  const parent = parents.get(person);
  return parent === undefined ? [person] : [person, ...lineOf(parents, parent)];
}

export function topOf(parents: ReadonlyMap<number, number>, person: number): number {
  return lineOf(parents, person).at(-1) ?? person;
}

/** The owner and all that are below it. */
export function membersOf(parents: ReadonlyMap<number, number>, owner: number): number[] {
  return [owner, ...parents.keys().filter((child) => lineOf(parents, child).includes(owner, 1))];
}
