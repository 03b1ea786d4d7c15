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
import { type RunArrays, saveRun } from '../../store/clusters/runs.ts';
import type { Change } from '../../store/history/edits.ts';
import { saveTopics } from '../../store/topics/topics.ts';
import type { JobContext } from '../context.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { type DescribedTree, describeTree, type GivenName } from '../topics/build.ts';
import { VERSION } from '../version.ts';
import { carryAnnotations } from './carry-annotations.ts';
import type { Fit } from './fit.ts';
import { placeOthers } from './place-others.ts';
import { nameOf } from './runs.ts';
import type { Sample } from './sample.ts';
import { profileFitted, type RunProfiles, saveProfiles } from '../placing/profiles.ts';

export interface Outcome extends Fit {
  corpus: Corpus;
  text: SparseMatrix;
  /** Becomes a stop word together with the run. */
  removedWord?: string;
  givenName?: GivenName;
  /** By document id, where the last cluster is the bulk mail. */
  bulk?: Map<number, BulkReason>;
  /** In the run's transaction. */
  onSaved?: (run: number) => void;
}

/** All that is stored of a run. */
export interface DescribedRun extends Pick<DescribedTree, 'topics' | 'finest'> {
  record: RunRecord;
  clusters: Cluster[];
  arrays: RunArrays;
  profiles: RunProfiles;
}

type Story = Pick<RunRecord, 'description' | 'request' | 'outsideFactors' | 'steering' | 'fitSeconds'>;

const KEYWORDS = 30;
const KEYWORDS_IN_THE_TREE = 5;

export function commitRun(project: Project, outcome: Outcome, story: Story): ClusterResult {
  return save(project, outcome, describeOutcome(project, outcome, story));
}

/** Where the outcome is that of a `sample`, the other documents are placed first. */
export async function commitFit(
  context: JobContext,
  outcome: Outcome,
  story: Story,
  sample: Sample | undefined,
): Promise<ClusterResult> {
  const { project, task } = context;
  await task.step({ stage: 'Naming the clusters' });
  const described = describeOutcome(project, outcome, story);
  const run = sample ? await placeOthers(context, sample, outcome, described) : described;
  await task.step({ stage: 'Saving the clusters' });
  return save(project, outcome, run);
}

function describeOutcome(project: Project, outcome: Outcome, story: Story): DescribedRun {
  const { corpus, text, clustering, choice, removedWord } = outcome;
  const record: RunRecord = {
    ...story,
    details: clustering.details,
    stopWords: corpus.edits.stopWords.concat(removedWord ?? []).sort(),
    ...(corpus.edits.rules.length > 0 && { rules: corpus.edits.rules }),
    backend: describeBackend(),
    version: VERSION,
    inputHash: corpus.hash,
    choice,
    tree: clustering.tree && labelTree(outcome, clustering.tree),
  };
  const { assigned, W, H } = clustering;
  const { clusterNames, topics, finest } = describeTree(project, corpus, assigned, W.columns, outcome);
  const arrays = {
    documents: corpus.documents,
    assigned: assigned.map((cluster) => cluster + 1),
    typicality: typicality(text, clustering),
    H: H.values,
    W: W.values,
    terms: corpus.terms,
    ...(outcome.bulk && { bulk: encodeBulkReasons(corpus.documents, outcome.bulk) }),
  };
  const profiles = profileFitted(project, { ...corpus, text, clustering, topics, finest });
  return { record, clusters: describeClusters(outcome, clusterNames), arrays, topics, finest, profiles };
}

function save(project: Project, outcome: Outcome, described: DescribedRun): ClusterResult {
  const { record, clusters, arrays, topics, finest } = described;
  const { corpus, removedWord } = outcome;
  const stopped: Change[] =
    removedWord === undefined ? [] : [{ table: 'stop_words', key: removedWord, row: {} }];
  const saved = project.write([], () => {
    const current = resolveAnalysis(project).run;
    const run = saveRun(project, record, clusters, { ...arrays, finest }, corpus.edits.partyMoves, stopped);
    saveTopics(project, run, topics);
    saveProfiles(project, run, described.profiles);
    outcome.onSaved?.(run);
    return { run, unplacedNames: carryAnnotations(project, current, run) };
  });
  return {
    ...saved,
    fitSeconds: record.fitSeconds,
    clusters: clusters.map((cluster) => summarise(project, cluster)),
    unassigned: clusters.reduce((left, { size }) => left - size, arrays.documents.length),
    choice: record.choice,
    tree: record.tree,
    topics: outcome.topics && topics.map(({ id, parent, name, size }) => ({ id, parent, name, size })),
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
