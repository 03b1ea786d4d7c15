import type { TopicLabels } from '../../analysis/topics/find.ts';
import { termRanker } from '../../analysis/topics/keywords.ts';
import { buildTree } from '../../analysis/topics/tree.ts';
import type { Project } from '../../store/project.ts';
import { readFinestTopics, readTopics, type StoredTopic } from '../../store/topics/topics.ts';
import type { Corpus } from '../preparation/corpus.ts';

const KEYWORDS = 10;
const KEYWORDS_IN_A_NAME = 3;

export function describeTree(
  corpus: Corpus,
  assigned: Int32Array,
  k: number,
  labels: TopicLabels,
): { topics: StoredTopic[]; finest: Int32Array } {
  const { nodes, finest } = buildTree(assigned, k, labels);
  const rankTerms = termRanker(corpus.counts, KEYWORDS);
  const topics = nodes.map(({ rows, ...node }) => {
    const keywords = rankTerms(rows).map(({ term }) => corpus.words[term]);
    return { ...node, keywords, name: keywords.slice(0, KEYWORDS_IN_A_NAME).join(', ') };
  });
  return { topics, finest };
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
  const matters = documents.map((document) => {
    const node = finest.get(document) ?? -1;
    return parents.has(node) ? node : -1;
  });
  const topics = matters.map((node) => {
    const parent = parents.get(node) ?? -1;
    return parents.has(parent) ? parent : node;
  });
  return { topics, matters };
}
