export interface TopicPlaces {
  /** The topics and matters, by id. */
  nodes: ReadonlyMap<number, { parent: number; name: string }>;
  /** For each document the id of its finest node. */
  finest: Int32Array;
}

/** What becomes a subcluster. The documents of each part stand together. */
export interface Patch {
  topic?: number;
  keywords: string[];
  /** `members` are positions among the cluster's documents. */
  parts: { matter?: { id: number; name: string }; members: number[] }[];
}

/** A patch for each of the cluster's topics, and one without a name for any other documents. The largest is first. */
export function divideByTopics(
  { nodes, finest }: TopicPlaces,
  cluster: number,
  rows: readonly number[],
): Patch[] {
  const topicOf = (member: number): number => {
    const id = finest[rows[member]];
    const parent = nodes.get(id)?.parent ?? cluster;
    return parent === cluster ? id : parent;
  };
  const largestFirst = (groups: Map<number, number[]>): [number, number[]][] =>
    [...groups].sort(([, a], [, b]) => b.length - a.length);
  return largestFirst(Map.groupBy(rows.keys(), topicOf)).map(([topic, group]) => ({
    topic: nodes.has(topic) ? topic : undefined,
    keywords: nodes.get(topic)?.name.split(', ') ?? [],
    parts: largestFirst(Map.groupBy(group, (member) => finest[rows[member]])).map(([id, members]) => ({
      matter: id === topic ? undefined : { id, name: nodes.get(id)?.name ?? '' },
      members,
    })),
  }));
}
