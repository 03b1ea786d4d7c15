import type { Topic } from '../../app/protocol/topics.ts';

/** One line of the tree on screen. `level`, `position` and `siblings` count from 1. */
export interface TreeRow {
  topic: Topic;
  level: number;
  position: number;
  siblings: number;
  /** Undefined where nothing is below it. */
  expanded?: boolean;
}

/** Most of the filter's documents first, but the cluster of bulk mail last. */
export function byCount(bulk: number | undefined): (first: Topic, second: Topic) => number {
  return (first, second) =>
    Number(first.id === bulk) - Number(second.id === bulk) || second.count - first.count;
}

/** What shows below `root`, where null is the whole run. Nodes that the filter has emptied are left out. */
export function visibleRows(
  topics: Topic[],
  root: number | null,
  isOpen: (id: number) => boolean,
  bulk: number | undefined,
): TreeRow[] {
  const childrenOf = Map.groupBy(
    topics.filter(({ count }) => count > 0).sort(byCount(bulk)),
    ({ parent }) => parent,
  );
  const below = (parent: number | null, level: number): TreeRow[] =>
    (childrenOf.get(parent) ?? []).flatMap((topic, at, { length: siblings }) => {
      const expanded = childrenOf.has(topic.id) ? isOpen(topic.id) : undefined;
      const row = { topic, level, position: at + 1, siblings, expanded };
      return [row, ...(expanded ? below(topic.id, level + 1) : [])];
    });
  return below(root, 1);
}

/** The topics that are not divided further, those with most of the filter's documents first. */
export function finestTopics(topics: Topic[]): Topic[] {
  const parents = new Set(topics.map(({ parent }) => parent));
  return topics
    .filter(({ id, parent, count }) => parent !== null && count > 0 && !parents.has(id))
    .sort((a, b) => b.count - a.count);
}

/** From its cluster down to its parent. */
export function ancestorsOf(topics: ReadonlyMap<number, Topic>, { parent }: Topic): Topic[] {
  const above = parent === null ? undefined : topics.get(parent);
  return above ? [...ancestorsOf(topics, above), above] : [];
}
