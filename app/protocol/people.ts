import { z } from 'zod';
import type { Count } from './documents.ts';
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
  'people.get': { params: z.object({ id: rowId }), result: z.custom<PersonView>() },
  /** How many people have each number of memberships, as in the JointNMF talk. */
  'people.memberships': {
    params: z.object({ filter: filter.default({}), role: role.optional() }),
    result: z.custom<Count<number>[]>(),
  },
} satisfies MethodMap;
