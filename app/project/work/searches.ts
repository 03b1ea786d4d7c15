import type { StoredFilter, StoredNode, StoredPerson } from '../../protocol/filter.ts';
import { parseQuery } from '../../query/parse.ts';
import { matchesOf } from '../../query/tree.ts';

/** Each project numbers or places these in its own way, so elsewhere they would find other documents. */
const LOCAL_LEAVES = [
  'analysis',
  'clusters',
  'topic',
  'prediction',
  'sample',
  'setAsideBy',
  'input',
] as const;
const LOCAL_FIELDS: readonly unknown[] = ['cluster', 'topic', 'predicted'];

function isLocal(node: StoredNode): boolean {
  const { query = '', all = [], any = [], not } = node;
  const parsed = parseQuery(query);
  return (
    LOCAL_LEAVES.some((leaf) => node[leaf] !== undefined) ||
    (parsed ? matchesOf(parsed) : []).some(({ field }) => LOCAL_FIELDS.includes(field)) ||
    [...all, ...any, ...(not ? [not] : [])].some(isLocal)
  );
}

export const canTravel = ({ root, erased }: StoredFilter): boolean => !erased && !isLocal(root);

interface Renaming {
  person: (person: StoredPerson) => StoredPerson;
  document: (key: string) => string;
}

/** The same filter, with other names for its people and documents. */
export function renameLeaves(node: StoredNode, renaming: Renaming): StoredNode {
  const { person, document } = renaming;
  const below = (part: StoredNode): StoredNode => renameLeaves(part, renaming);
  const { people, roles, owner, exchanges, spelling, group, documents, all, any, not } = node;
  return {
    ...node,
    ...(people && { people: people.map(person) }),
    ...(roles && { roles: roles.map((held) => ({ ...held, person: person(held.person) })) }),
    ...(exchanges && { exchanges: exchanges.map((pair) => ({ ...pair, people: pair.people.map(person) })) }),
    ...(owner && { owner: person(owner) }),
    ...(spelling && { spelling: person(spelling) }),
    ...(group !== undefined && { group: document(group) }),
    ...(documents && { documents: documents.map(document) }),
    ...(all && { all: all.map(below) }),
    ...(any && { any: any.map(below) }),
    ...(not && { not: below(not) }),
  };
}
