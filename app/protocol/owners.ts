import { z } from 'zod';
import type { Unit } from './families.ts';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** An applicant, or the parent of several. Its id is a person's. */
export interface Owner {
  id: number;
  name: string;
}

export interface CountedOwner extends Owner {
  /** In the filter's unit, with those of its subsidiaries. */
  patents: number;
  /** The largest first. */
  subsidiaries: CountedOwner[];
}

export interface OwnerRanking {
  total: number;
  unit: Unit;
  owners: CountedOwner[];
}

/** An applicant's place in its group. */
export interface OwnerGroup extends CountedOwner {
  parent: Owner | null;
}

export interface AppliedOwnerList {
  rows: number;
  /** The rows whose applicant is in the project. */
  matched: number;
  merged: number;
  split: number;
  renamed: number;
  grouped: number;
}

export const ownerMethods = {
  /** The tops of groups, and applicants that are in none, the largest first. */
  'owners.list': {
    params: z.object({ filter: filter.default({}), limit: z.int().positive().default(50) }),
    result: z.custom<OwnerRanking>(),
  },
  'owners.group': {
    params: z.object({ id: rowId, filter: filter.default({}) }),
    result: z.custom<OwnerGroup>(),
  },
  /** Who goes by this name or number. Refuses one that nobody has. */
  'owners.named': { params: z.object({ name: z.string().trim().min(1) }), result: z.custom<Owner>() },
  /** A parent is an applicant's id or a name. A name that nobody has makes a new parent. */
  'edit.groupOwners': {
    params: z.object({ owners: z.array(rowId).min(1), parent: z.union([rowId, z.string().trim().min(1)]) }),
    result: z.void(),
  },
  'edit.ungroupOwners': { params: z.object({ owners: z.array(rowId).min(1) }), result: z.void() },
} satisfies MethodMap;

export const ownerJobs = {
  /** Merges, names and groups as a table of owners says, as one edit. */
  applyOwnerList: { params: z.object({ textFile: z.string().min(1) }), result: z.custom<AppliedOwnerList>() },
};
