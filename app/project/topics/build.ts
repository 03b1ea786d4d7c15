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

export function describeTree(
  project: Project,
  corpus: Corpus,
  assigned: Int32Array,
  k: number,
  labels: TopicLabels,
): { topics: (StoredTopic & { size: number })[]; finest: Int32Array } {
  const { nodes, finest } = buildTree(assigned, k, labels);
  const rankTerms = termRanker(corpus.counts, KEYWORDS);
  const passagesOf = passageReader(project, corpus);
  const topics = [...Map.groupBy(nodes, ({ parent }) => parent).values()].flatMap((siblings) => {
    const names = nameSiblings(
      siblings.map(({ rows }) => ({
        terms: rankTerms(rows, LEAST_SHARE),
        sample: spreadSample(rows).map(passagesOf),
      })),
      corpus.words,
    );
    return siblings.map(({ rows, ...node }, at) => ({
      ...node,
      size: rows.length,
      name: names[at] || `Topic ${node.id}`,
      keywords: rankTerms(rows, 0).map(({ term }) => corpus.words[term]),
    }));
  });
  return { topics: topics.sort((a, b) => a.id - b.id), finest };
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
