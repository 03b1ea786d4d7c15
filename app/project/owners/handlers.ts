import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { CountedOwner, Owner, ownerMethods } from '../../protocol/owners.ts';
import { fold } from '../../query/words.ts';
import { lineOf, readParents } from '../../store/owners/parents.ts';
import { listApplicantSpellings } from '../../store/owners/spellings.ts';
import { currentPerson } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import type { Handlers } from '../context.ts';
import { nameOf } from '../people/edits.ts';
import { countByPerson, peopleByDocument } from '../people/participants.ts';
import { unitOf } from '../search/selection.ts';
import { findOwner, groupOwners, ungroupOwners } from './groups.ts';

const SUGGESTED = 5;

const largestFirst = (a: CountedOwner, b: CountedOwner): number => b.patents - a.patents || a.id - b.id;

/** By owner, at every level. A patent of two subsidiaries counts once for their parent. */
export function countPatents(project: Project, filter: Filter): Map<number, number> {
  const parents = readParents(project);
  const { counts, present } = countByPerson(
    peopleByDocument(project, filter, ['applicant'], (person) => lineOf(parents, person)),
  );
  return new Map(Array.from(present, (owner) => [owner, counts[owner]]));
}

function treeOf(project: Project, counts: Map<number, number>): (id: number) => CountedOwner {
  const children = Map.groupBy(readParents(project), ([, parent]) => parent);
  const tree = (id: number): CountedOwner => ({
    id,
    name: nameOf(project, id),
    patents: counts.get(id) ?? 0,
    subsidiaries: (children.get(id) ?? []).map(([child]) => tree(child)).sort(largestFirst),
  });
  return tree;
}

function requireOwner(project: Project, name: string): Owner {
  const spellings = listApplicantSpellings(project);
  const id = findOwner(project, name) ?? spellings.find(({ party }) => String(party) === name)?.person;
  if (id !== undefined) return { id, name: nameOf(project, id) };
  const near = spellings.filter((one) => fold(one.name).includes(fold(name))).slice(0, SUGGESTED);
  const hint = near.length > 0 ? ` Did you mean ${near.map((one) => `“${one.name}”`).join(' or ')}?` : '';
  throw new SkeinError('input', `No applicant has the name or number “${name}”.${hint}`);
}

export const ownerHandlers: Handlers<typeof ownerMethods> = {
  'owners.list': (project, { filter, limit }) => {
    const [counts, parents] = [countPatents(project, filter), readParents(project)];
    const owners = [...counts.keys()].filter((id) => !parents.has(id)).map(treeOf(project, counts));
    return {
      total: owners.length,
      unit: unitOf(project, filter),
      owners: owners.sort(largestFirst).slice(0, limit),
    };
  },
  'owners.group': (project, asked) => {
    const id = currentPerson(project, asked.id);
    const parent = readParents(project).get(id);
    return {
      ...treeOf(project, countPatents(project, asked.filter))(id),
      parent: parent === undefined ? null : { id: parent, name: nameOf(project, parent) },
    };
  },
  'owners.named': (project, { name }) => requireOwner(project, name),
  'edit.groupOwners': (project, { owners, parent }) => groupOwners(project, owners, parent),
  'edit.ungroupOwners': (project, { owners }) => ungroupOwners(project, owners),
};
