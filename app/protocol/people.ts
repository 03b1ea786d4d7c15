import { z } from 'zod';
import type { Count, PersonCount } from './documents.ts';
import { filter, role, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';
import type { Role } from './records.ts';

export type PersonKind = 'person' | 'list' | 'robot' | 'organisation';

export interface PersonRow {
  id: number;
  name: string;
  address: string;
  kind: PersonKind;
  /** Among the documents that the filter lets through, as are `memberships`. */
  documents: number;
  /** The clusters that hold one of their documents, the fullest first. */
  memberships: Count<number>[];
}

export interface PersonView extends PersonRow {
  /** Each pair of address and name that was taken to be this person. */
  spellings: { party: number; address: string; name: string; documents: number }[];
  roles: Count<Role>[];
}

/** `count` is the messages between the two, in either direction. */
export interface Correspondent extends PersonCount {
  /** By the person asked about, to this one. */
  sent: number;
  received: number;
}

/** Each list is whole, with the highest count first. Someone may be in both. */
export interface Contacts {
  correspondents: Correspondent[];
  /** They got the same messages from somebody else. */
  coRecipients: PersonCount[];
}

export interface BridgingPerson extends PersonRow {
  /** Those of the memberships that rest on more than one document. */
  bridged: Count<number>[];
}

export const peopleMethods = {
  'people.find': {
    params: z.object({
      filter: filter.default({}),
      /** Counts only the documents on which they have this role. */
      role: role.optional(),
      /** Parts of any name or address that the person goes by. */
      name: z.string().default(''),
      /** Exactly this many memberships. */
      memberships: rowId.optional(),
      order: z.enum(['documents', 'memberships', 'name']).default('documents'),
      offset: rowId.default(0),
      limit: z.int().positive().default(100),
    }),
    result: z.custom<{ total: number; people: PersonRow[] }>(),
  },
  /** Who goes by each id now, whatever was merged, split or imported since. Null for someone who was removed. */
  'people.identify': {
    params: z.object({ ids: z.array(rowId) }),
    result: z.custom<(Pick<PersonRow, 'id' | 'name' | 'address'> | null)[]>(),
  },
  'people.get': { params: z.object({ id: rowId }), result: z.custom<PersonView>() },
  'people.contacts': {
    params: z.object({ id: rowId, filter: filter.default({}) }),
    result: z.custom<Contacts>(),
  },
  /** Those who bridge clusters most, within the filter. */
  'people.bridges': {
    params: z.object({
      filter: filter.default({}),
      role: role.optional(),
      limit: z.int().positive().default(12),
    }),
    result: z.custom<BridgingPerson[]>(),
  },
  /** How many people have each number of memberships, as in Du 2018. */
  'people.memberships': {
    params: z.object({ filter: filter.default({}), role: role.optional() }),
    result: z.custom<Count<number>[]>(),
  },
} satisfies MethodMap;
