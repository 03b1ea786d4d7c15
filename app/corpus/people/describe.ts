import type { PersonKind } from '../../protocol/people.ts';
import { nameInAddress, readAddress } from './addresses.ts';
import { displayName, readFullName } from './names.ts';

export interface Member {
  address: string;
  name: string;
  kind: PersonKind;
  documents: number;
  sent: number;
}

export interface Description {
  name: string;
  address: string;
  kind: PersonKind;
}

/** The name, address and kind to show for the spellings of one person, of which there is at least one. */
export function describePerson(members: Member[]): Description {
  const byUse = members.toSorted((a, b) => b.documents - a.documents);
  const { kind } = byUse[0];
  const reachable = byUse.filter(({ address }) => /^[^/*|]+@[^*|]+$/.test(address));
  const address = commonest(reachable.length > 0 ? reachable : byUse, (member) => member.address);
  const name = kind === 'organisation' ? byUse[0].name : nameOf(byUse, kind, address);
  return { name: name || address || byUse[0].name, address, kind };
}

function nameOf(members: Member[], kind: PersonKind, address: string): string {
  const named = members.filter(({ name }) => name !== '');
  const shown = ({ name }: Member): string => displayName(name);
  if (kind !== 'person') return commonest(named, shown);
  const full = named.filter(({ name }) => readFullName(name));
  const own = full.filter(({ sent }) => sent > 0);
  return (
    commonest(own.length > 0 ? own : full, shown) ||
    commonest(members, (member) => nameInAddress(readAddress(member.address))) ||
    // A lone word in lower case, such as "work", is someone else's note on the address.
    commonest(
      named.filter(({ name }) => /^\P{Ll}/u.test(name)),
      shown,
    ) ||
    (address.startsWith('/') ? readAddress(address).user : '')
  );
}

/** The value, other than an empty one, that the most documents have. */
function commonest(members: Member[], valueOf: (member: Member) => string): string {
  const documents = new Map<string, number>();
  for (const member of members) {
    const value = valueOf(member);
    if (value) documents.set(value, (documents.get(value) ?? 0) + member.documents);
  }
  return [...documents].sort((a, b) => b[1] - a[1]).at(0)?.[0] ?? '';
}
