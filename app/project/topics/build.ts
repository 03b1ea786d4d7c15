import type { TopicLabels } from '../../analysis/topics/find.ts';
import { termRanker } from '../../analysis/topics/keywords.ts';
import { LEAST_SHARE, nameSiblings } from '../../analysis/topics/names.ts';
import { buildTree } from '../../analysis/topics/tree.ts';
import type { Project } from '../../store/project.ts';
import { readFinestTopics, readTopics, type StoredTopic } from '../../store/topics/topics.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { passageReader } from './passages.ts';

const KEYWORDS = 10;
/** So many of a node's documents are read for its phrases. */
const SAMPLE = 12;

/** A name for a node that is not to be named after its words. A cluster's `level` is 1. */
export type GivenName = (rows: number[], level: number) => string | undefined;

export interface DescribedTree {
  /** Empty for a cluster that has no name. */
  clusterNames: string[];
  topics: (StoredTopic & { size: number })[];
  finest: Int32Array;
}

export function describeTree(
  project: Project,
  corpus: Corpus,
  assigned: Int32Array,
  k: number,
  { topics: labels, givenName }: { topics?: TopicLabels; givenName?: GivenName },
): DescribedTree {
  const { nodes, finest } = labels ? buildTree(assigned, k, labels) : { nodes: [], finest: new Int32Array() };
  const members = Map.groupBy(assigned.keys(), (row) => assigned[row]);
  const clusters = Array.from({ length: k }, (_, at) => ({ id: at + 1, rows: members.get(at) ?? [] }));
  const childrenOf = Map.groupBy(nodes, ({ parent }) => parent);
  const rankTerms = termRanker(corpus.counts, KEYWORDS);
  const passagesOf = passageReader(project, corpus);
  const names = new Map<number, string>();
  const nameAll = (siblings: { id: number; rows: number[] }[], level: number): void => {
    const found = nameSiblings(
      siblings.map(({ rows }) => ({
        terms: rankTerms(rows, LEAST_SHARE),
        sample: spreadSample(rows).map(passagesOf),
      })),
      corpus.words,
    );
    siblings.forEach(({ id, rows }, at) => {
      names.set(id, givenName?.(rows, level) ?? found[at]);
      nameAll(childrenOf.get(id) ?? [], level + 1);
    });
  };
  nameAll(clusters, 1);
  return {
    clusterNames: clusters.map(({ id }) => names.get(id) ?? ''),
    topics: nodes.map(({ rows, ...node }) => ({
      ...node,
      size: rows.length,
      name: (names.get(node.id) ?? '') || `Topic ${node.id}`,
      keywords: rankTerms(rows, 0).map(({ term }) => corpus.words[term]),
    })),
    finest,
  };
}

function spreadSample(rows: number[]): number[] {
  const length = Math.min(SAMPLE, rows.length);
  return Array.from({ length }, (_, at) => rows[Math.floor(((at + 0.5) * rows.length) / length)]);
}

/** A run's topics and matters over today's documents, for a run that is steered from it. Undefined where it has none. */
export function restoreTopicLabels(
  project: Project,
  run: number,
  documents: Int32Array,
): TopicLabels | undefined {
  const parents = new Map(readTopics(project, run).map(({ id, parent }) => [id, parent]));
  if (parents.size === 0) return undefined;
  const finest = readFinestTopics(project, run);
  const nodes = documents.map((document) => {
    const node = finest.get(document) ?? -1;
    return parents.has(node) ? node : -1;
  });
  const divided = new Set(parents.values());
  return {
    topics: nodes.map((node) => {
      const parent = parents.get(node) ?? -1;
      return parents.has(parent) ? parent : node;
    }),
    matters: nodes.map((node) => (divided.has(node) ? -1 : node)),
  };
}
