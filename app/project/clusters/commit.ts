import { clusterSizes, membersOf, type TopicTree } from '../../analysis/clustering/data.ts';
import { commonTopic, leadingTerms, typicality } from '../../analysis/clustering/describe.ts';
import { favourCommonTerms } from '../../analysis/topics/keywords.ts';
import { LEAST_SHARE } from '../../analysis/topics/names.ts';
import { describeBackend } from '../../numeric/backend.ts';
import { columnOf } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import type { BulkReason } from '../../protocol/bulk.ts';
import type { Cluster, ClusterResult, RunRecord, TopicNode } from '../../protocol/clusters.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { encodeBulkReasons } from '../../store/bulk/bulk.ts';
import { readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { saveRun } from '../../store/clusters/runs.ts';
import { saveTopics } from '../../store/topics/topics.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { describeTree, type GivenName } from '../topics/build.ts';
import { VERSION } from '../version.ts';
import { carryAnnotations } from './carry-annotations.ts';
import type { Fit } from './fit.ts';
import { nameOf } from './runs.ts';

export interface Outcome extends Fit {
  corpus: Corpus;
  text: SparseMatrix;
  /** Becomes a stop word together with the run. */
  removedWord?: string;
  givenName?: GivenName;
  /** By document id, where the last cluster is the bulk mail. */
  bulk?: Map<number, BulkReason>;
}

const KEYWORDS = 30;
const KEYWORDS_IN_THE_TREE = 5;

export function commitRun(
  project: Project,
  outcome: Outcome,
  story: Pick<RunRecord, 'description' | 'request' | 'outsideFactors' | 'steering' | 'fitSeconds'>,
): ClusterResult {
  const { corpus, text, clustering, choice, removedWord, topics } = outcome;
  const removed = removedWord === undefined ? [] : [removedWord];
  const record: RunRecord = {
    ...story,
    details: clustering.details,
    stopWords: [...corpus.edits.stopWords, ...removed].sort(),
    ...(corpus.edits.rules.length > 0 && { rules: corpus.edits.rules }),
    backend: describeBackend(),
    version: VERSION,
    inputHash: corpus.hash,
    choice,
    tree: clustering.tree && labelTree(outcome, clustering.tree),
  };
  const tree = describeTree(project, corpus, clustering.assigned, clustering.W.columns, outcome);
  const clusters = describeClusters(outcome, tree.clusterNames);
  const arrays = {
    documents: corpus.documents,
    assigned: clustering.assigned.map((cluster) => cluster + 1),
    typicality: typicality(text, clustering),
    H: clustering.H.values,
    W: clustering.W.values,
    terms: corpus.terms,
    ...(outcome.bulk && { bulk: encodeBulkReasons(corpus.documents, outcome.bulk) }),
  };
  const stopped = removed.map((word) => ({ table: 'stop_words', key: word, row: {} }) as const);
  const saved = project.write([], () => {
    const current = resolveAnalysis(project).run;
    const run = saveRun(project, record, clusters, arrays, corpus.edits.partyMoves, stopped);
    if (topics) saveTopics(project, run, tree.topics, corpus.documents, tree.finest);
    return { run, unplacedNames: carryAnnotations(project, current, run) };
  });
  return {
    ...saved,
    fitSeconds: story.fitSeconds,
    clusters: clusters.map((cluster) => summarise(project, cluster)),
    unassigned: clusters.reduce((left, { size }) => left - size, corpus.documents.length),
    choice,
    tree: record.tree,
    topics: topics && tree.topics.map(({ id, parent, name, size }) => ({ id, parent, name, size })),
  };
}

function describeClusters(
  { corpus, text, clustering, people, topics, bulk }: Outcome,
  names: string[],
): Cluster[] {
  const { W, assigned, stability } = clustering;
  const topicOf = (cluster: number): Float32Array =>
    topics
      ? favourCommonTerms(columnOf(W, cluster), selectRows(text, membersOf(assigned, cluster)), LEAST_SHARE)
      : columnOf(W, cluster);
  return Array.from(clusterSizes(assigned, W.columns), (size, cluster) => ({
    id: cluster + 1,
    size,
    name: names[cluster],
    keywords: leadingTerms(text, topicOf(cluster), KEYWORDS).map(({ term, weight }) => ({
      word: corpus.words[term],
      weight,
    })),
    stability: stability[cluster],
    people: people?.[cluster],
    ...(bulk && cluster === W.columns - 1 && { bulk: true }),
  }));
}

function labelTree(outcome: Outcome, tree: TopicTree): TopicNode {
  const children = tree.children.map((child) => labelTree(outcome, child));
  const clusters =
    tree.cluster === undefined ? children.flatMap((child) => child.clusters) : [tree.cluster + 1];
  const topic = commonTopic(
    outcome.clustering,
    clusters.map((id) => id - 1),
  );
  const keywords = topIndices(topic, KEYWORDS_IN_THE_TREE, 0).map((term) => outcome.corpus.words[term]);
  return { keywords, clusters, children };
}

function summarise(project: Project, whole: Cluster): ClusterResult['clusters'][number] {
  const { keywords, people, ...cluster } = whole;
  const known = people && readPeople(project);
  return {
    ...cluster,
    name: nameOf(whole),
    keywords: keywords.map(({ word }) => word),
    people: people?.flatMap((id) => known?.get(id) ?? []).map(({ address, name }) => address || name),
  };
}
