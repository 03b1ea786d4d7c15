import { z } from 'zod';
import { rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

const mergeKind = z.enum(['people', 'owners']);
export type MergeKind = z.infer<typeof mergeKind>;

/** One of the two people of an offer, over the whole project. */
export interface MergeSide {
  id: number;
  name: string;
  address: string;
  /** All of them, the most used first. */
  addresses: string[];
  /** A firm's other names. */
  spellings?: string[];
  documents: number;
  sent: number;
  first: number | null;
  last: number | null;
}

export interface MergeOffer {
  kind: MergeKind;
  /** The busier comes first. */
  people: MergeSide[];
  /** Much speaks for it and nothing against. */
  strong: boolean;
  for: string[];
  against: string[];
}

export interface MergeOffers {
  total: number;
  strong: number;
  /** The best first. */
  offers: MergeOffer[];
}

const pair = z.object({ people: z.array(rowId).length(2) });

export const mergeMethods = {
  'merges.offers': {
    params: z.object({ limit: z.int().positive().default(100), only: mergeKind.optional() }),
    result: z.custom<MergeOffers>(),
  },
  /** The second joins the first, whoever goes by those ids now. */
  'merges.accept': { params: pair, result: z.void() },
  'merges.refuse': { params: pair, result: z.void() },
  /** As one edit. `except` are pairs to leave for later. */
  'merges.acceptStrong': {
    params: z.object({ except: z.array(pair.shape.people).default([]), only: mergeKind.optional() }),
    result: z.custom<{ merged: number }>(),
  },
  /** The spellings with this address, or with this name and no address. */
  'merges.parties': {
    params: z.object({ written: z.string().min(1) }),
    result: z.custom<{ party: number; person: number }[]>(),
  },
} satisfies MethodMap;
