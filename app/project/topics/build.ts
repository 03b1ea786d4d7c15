import type { TopicLabels } from '../../analysis/topics/find.ts';
import { termCounter } from '../../analysis/topics/keywords.ts';
import { rankNameParts } from '../../analysis/topics/name-parts.ts';
import { LEAST_FURTHER_SHARE, type NamedNode, nameNodes } from '../../analysis/topics/names.ts';
import type { Passage } from '../../analysis/topics/phrases.ts';
import { buildTree } from '../../analysis/topics/tree.ts';
import { topIndices } from '../../numeric/ranking.ts';
import type { Project } from '../../store/project.ts';
import { readFinestTopics, readTopics, type StoredTopic } from '../../store/topics/topics.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { passageReader } from './passages.ts';
import { readPersonNames } from './person-names.ts';

const KEYWORDS = 10;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** So many of a node's documents are read for its phrases, times the square root of its size. */
const SAMPLE = { factor: 2.5, least: 12, most: 200 };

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
  const countTerms = termCounter(corpus.counts, KEYWORDS, LEAST_FURTHER_SHARE);
  const passagesOf = passageReader(project, corpus);
  const people = readPersonNames(project);
  const keywords = new Map<number, string[]>();
  const read = new Map<number, Passage[]>();
  const readOnce = (row: number): Passage[] => {
    const passages = read.get(row) ?? passagesOf(row);
    read.set(row, passages);
    return passages;
  };
  const describe = ({ id, rows }: { id: number; rows: number[] }, level: number): NamedNode => {
    if (level === 1) read.clear();
    const terms = countTerms(rows);
    keywords.set(
      id,
      terms.keywords.map((term) => corpus.words[term]),
    );
    const given = givenName?.(rows, level);
    const sample = given === undefined ? sampleOf(rows).map(readOnce) : [];
    return {
      id,
      size: rows.length,
      given,
      parts: rankNameParts(terms, sample, corpus.words, people),
      children: (childrenOf.get(id) ?? []).map((child) => describe(child, level + 1)),
    };
  };
  // One transaction spares each read its own locks.
  const names = nameNodes(project.read(() => clusters.map((cluster) => describe(cluster, 1))));
  return {
    clusterNames: clusters.map(({ id }) => names.get(id) ?? ''),
    topics: nodes.map(({ rows, ...node }) => ({
      ...node,
      size: rows.length,
      name: (names.get(node.id) ?? '') || `Topic ${node.id}`,
      keywords: keywords.get(node.id) ?? [],
    })),
    finest,
  };
}

/** All nodes draw in one shuffled order, so that a parent's sample is mostly within its children's. */
function sampleOf(rows: number[]): number[] {
  const length = Math.min(
    rows.length,
    SAMPLE.most,
    Math.max(SAMPLE.least, Math.round(SAMPLE.factor * Math.sqrt(rows.length))),
  );
  return topIndices(
    rows.map((row) => (row * GOLDEN_RATIO) % 1),
    length,
  ).map((at) => rows[at]);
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
