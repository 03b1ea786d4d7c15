import { z } from 'zod';
import type { Count } from './documents.ts';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

const tiesBy = z.enum(['person', 'domain']);
export type TiesBy = z.infer<typeof tiesBy>;

/** More could not be read, nor drawn quickly without a GPU. */
export const MOST_DRAWN = 150;

export interface TieEnd {
  /** A person's id, or a domain. */
  key: string;
  name: string;
}

export interface Tie {
  from: TieEnd;
  to: TieEnd;
  messages: number;
  /** Those in the other direction. */
  back: number;
}

export interface NetworkNode extends TieEnd {
  /** Those that it sent to, or got from, another. */
  messages: number;
  /** From 0 to 1. */
  x: number;
  y: number;
  /** From 0, the largest first. */
  community: number;
  /** The share of shortest paths between the other nodes that pass through it. */
  betweenness: number;
}

export interface TieNetwork {
  /** The busiest first. */
  nodes: NetworkNode[];
  /** Between indices of `nodes`, the strongest first. */
  edges: { from: number; to: number; messages: number }[];
  nodesLeftOut: number;
  tiesLeftOut: number;
}

/** `inherited` is by a domain above it. */
export type Standing = 'named' | 'inherited' | null;

export interface DomainRow {
  domain: string;
  people: number;
  /** Messages with a sender there, and with a recipient there. */
  sent: number;
  received: number;
  inside: Standing;
  counsel: Standing;
  isPublic: boolean;
}

export interface Organisation {
  inside: string[];
  /** Not confirmed yet. */
  proposed: string[];
  counselDomains: string[];
  /** `written` is the address, or else the name, by which they were named. */
  counselPeople: { written: string; name: string }[];
}

export interface CustodianVolume {
  custodian: string;
  /** By the start of each local month, ascending. Months without messages are absent. */
  months: Count<number>[];
  undated: number;
}

const names = z.array(z.string()).default([]);
const page = { offset: rowId.default(0), limit: z.int().positive().default(100) };

export const tieMethods = {
  'ties.network': {
    params: z.object({
      filter: filter.default({}),
      by: tiesBy.default('person'),
      limit: z.int().min(2).max(MOST_DRAWN).default(50),
    }),
    result: z.custom<TieNetwork>(),
  },
  /** Every tie, drawn or not, the strongest first. */
  'ties.list': {
    params: z.object({
      filter: filter.default({}),
      by: tiesBy.default('person'),
      /** Only those of the end with this key. */
      of: z.string().optional(),
      /** Part of the name of either end. */
      name: z.string().default(''),
      ...page,
    }),
    result: z.custom<{ total: number; ties: Tie[] }>(),
  },
  'ties.domains': {
    params: z.object({ filter: filter.default({}), name: z.string().default(''), ...page }),
    result: z.custom<{ total: number; domains: DomainRow[] }>(),
  },
  'ties.organisation': { params: z.object({}), result: z.custom<Organisation>() },
  'ties.custodians': {
    params: z.object({ filter: filter.default({}) }),
    result: z.custom<CustodianVolume[]>(),
  },
  /** One step of the history. Counsel are domains or addresses, and `counselPeople` are people's ids. */
  'edit.organisation': {
    params: z.object({
      inside: names,
      notInside: names,
      counsel: names,
      notCounsel: names,
      counselPeople: z.array(rowId).default([]),
    }),
    result: z.void(),
  },
} satisfies MethodMap;
