import { z } from 'zod';
import { filter } from './filter.ts';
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
}

export const topicMethods = {
  /** Of the filter's run: each cluster, followed by its descendants. Empty where there is no run. */
  'topics.list': { params: z.object({ filter: filter.default({}) }), result: z.custom<Topic[]>() },
} satisfies MethodMap;
