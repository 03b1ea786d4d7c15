import { z } from 'zod';
import { filter, rowId } from './filter.ts';
import type { MethodMap } from './method.ts';

/** A node of a run's tree: a cluster, a topic or a matter. A cluster's id is its number. */
export interface Topic {
  id: number;
  /** Null for a cluster. */
  parent: number | null;
  name: string;
  /** Whether the name is the analyst's. */
  named: boolean;
  note: string;
  keywords: string[];
  /** Its documents, with those of its descendants. */
  size: number;
  /** Those of them that pass the filter. */
  count: number;
  /** Those of `count` that are new. */
  new: number;
}

/** A time in which a node had much more than its usual share of the documents. No filter changes it, but for `count`. */
export interface TopicBurst {
  /** Local dates; `until` is not included. */
  since: number;
  until: number;
  /** The node's documents of that time, and those of them that pass the filter. */
  size: number;
  count: number;
  /** Its share then, over its usual one. */
  rise: number;
}

export interface TopicTimeline {
  /** Where each period starts, and where the last ends. Empty where no document has a date. */
  edges: number[];
  /** `counts` are for each period, under the filter. The strongest burst comes first. */
  rows: { id: number; counts: number[]; bursts: TopicBurst[] }[];
  /** The nodes' documents that pass the filter, but have no date or a stray one. */
  outside: number;
}

export const topicMethods = {
  /** Of the filter's run: each cluster, followed by its descendants. Empty where there is no run. */
  'topics.list': { params: z.object({ filter: filter.default({}) }), result: z.custom<Topic[]>() },
  'topics.timeline': {
    params: z.object({ filter: filter.default({}), nodes: z.array(rowId) }),
    result: z.custom<TopicTimeline>(),
  },
} satisfies MethodMap;
