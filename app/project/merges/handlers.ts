import { DisjointSets } from '../../corpus/disjoint-sets.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { MergeKind, mergeMethods } from '../../protocol/merges.ts';
import { listPartiesWritten } from '../../store/merges/merges.ts';
import { currentPerson, readParticipation } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { formatCount } from '../../wording/format.ts';
import type { Handlers } from '../context.ts';
import { keepApart, mergeGroups, mergePeople } from '../people/edits.ts';
import { findOffers, findStrongPairs } from './offers.ts';

function twoPeople(project: Project, ids: number[]): number[] {
  const people = ids.map((id) => currentPerson(project, id));
  if (people[0] === people[1]) throw new SkeinError('input', 'Those two are one person already.');
  return people;
}

function acceptStrong(project: Project, except: number[][], only?: MergeKind): { merged: number } {
  const pairs = findStrongPairs(project, except, only);
  const sets = new DisjointSets(readParticipation(project).idLimit);
  for (const [a, b] of pairs) sets.join(a, b);
  const groups = [...Map.groupBy(new Set(pairs.flat()), (person) => sets.find(person)).values()];
  if (pairs.length > 0) mergeGroups(project, `Accept ${formatCount(pairs.length, 'likely merge')}`, groups);
  return { merged: pairs.length };
}

export const mergeHandlers: Handlers<typeof mergeMethods> = {
  'merges.offers': (project, { limit, only }) => {
    const offers = findOffers(project, only);
    const strong = offers.filter((offer) => offer.strong).length;
    return { total: offers.length, strong, offers: offers.slice(0, limit) };
  },
  'merges.accept': (project, { people }) => mergePeople(project, twoPeople(project, people)),
  'merges.refuse': (project, { people }) => keepApart(project, twoPeople(project, people)),
  'merges.acceptStrong': (project, { except, only }) => acceptStrong(project, except, only),
  'merges.parties': (project, { written }) => listPartiesWritten(project, written),
};
