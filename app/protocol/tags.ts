import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

export const TAG_KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

export interface TagView {
  tag: string;
  count: number;
  /** The digit that gives it in the reader. */
  key: number | null;
}

/** What tagging changes, or would change. */
export interface Tagging {
  /** Those that the filter finds. */
  matched: number;
  /** The others in their threads or families, where those were asked for. */
  fromThreads: number;
  /** Of those, the ones that are set aside. */
  setAside: number;
  /** And the ones outside the analysis. */
  outside: number;
  /** Those that gain or lose any tag. */
  changed: number;
  added: { tag: string; count: number }[];
  removed: { tag: string; count: number }[];
}

export interface Noting {
  matched: number;
  changed: number;
  /** Of those, the ones that had another note. */
  replaced: number;
}

const taggingRequest = z.object({
  filter,
  add: z.array(z.string()).default([]),
  remove: z.array(z.string()).default([]),
  threads: z.boolean().default(false),
});
export type TaggingRequest = z.output<typeof taggingRequest>;

/** An empty note takes the note away. */
const notingRequest = z.object({ filter, note: z.string().trim(), append: z.boolean().default(false) });
export type NotingRequest = z.output<typeof notingRequest>;

/** A tag is the same tag in any letter case, and keeps the spelling that it was first given. */
export const tagMethods = {
  /** By name, with those that have only a key. */
  'tags.list': { params: z.object({}), result: z.custom<TagView[]>() },
  'tags.preview': { params: taggingRequest, result: z.custom<Tagging>() },
  'edit.tag': { params: taggingRequest, result: z.custom<Tagging>() },
  /** Onto another tag, it merges the two. */
  'edit.renameTag': {
    params: z.object({ tag: z.string(), name: z.string() }),
    result: z.custom<{ tag: string; changed: number }>(),
  },
  /** A tag that had the key loses it. */
  'edit.tagKey': {
    params: z.object({ tag: z.string(), key: z.literal(TAG_KEYS).nullable() }),
    result: z.void(),
  },
  'notes.get': { params: z.object({ document: rowId }), result: z.custom<string>() },
  'notes.preview': { params: notingRequest, result: z.custom<Noting>() },
  'edit.note': { params: notingRequest, result: z.custom<Noting>() },
  /** One step of the history for as long as the typing goes on. */
  'edit.typeNote': { params: z.object({ document: rowId, note: z.string().trim() }), result: z.void() },
} satisfies MethodMap;
