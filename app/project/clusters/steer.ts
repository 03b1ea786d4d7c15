import { dropEmpty } from '../../analysis/clustering/arrange.ts';
import { type Clustering, clusterSizes, type Data, type Settings } from '../../analysis/clustering/data.ts';
import { refineClustering } from '../../analysis/clustering/flat.ts';
import { seedCluster } from '../../analysis/clustering/seeding.ts';
import { mergeClusters, splitCluster } from '../../analysis/clustering/steering.ts';
import { strengthenLinks } from '../../analysis/clustering/weak-links.ts';
import { drive } from '../../analysis/steps.ts';
import { inverseDocumentFrequencies, tfidf } from '../../analysis/tfidf.ts';
import type { TopicLabels } from '../../analysis/topics/find.ts';
import { followLabels } from '../../analysis/topics/follow.ts';
import { filterEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import type { clusteringJobs, ClusterResult, SteerRequest } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { requireRun, withinAnalysis } from '../../store/analyses/resolve.ts';
import { documentWithKey } from '../../store/documents/documents.ts';
import { readRun } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { addBulkBranch } from '../bulk/branch.ts';
import { separateAsIn } from '../bulk/separate.ts';
import type { Job, JobContext } from '../context.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { restoreTopicLabels } from '../topics/build.ts';
import { commitFit } from './commit.ts';
import { checkSize } from './fit.ts';
import { inputOf, settingsOf, strengthensLinks, withCachedHypergraph } from './input.ts';
import { restoreClustering } from './restore.ts';
import { checkMemberships, drawSample } from './sample.ts';
import { carryNew } from '../../store/placing/placements.ts';
import { keepPlaces, listPlacedRows, saveInherited } from '../placing/steering.ts';

type Change = SteerRequest['change'];

/** The run that is being changed. */
interface Parent {
  id: number;
  corpus: Corpus;
  data: Data;
  clustering: Clustering;
  settings: Settings;
  laplacian: boolean;
}

export const steer: Job<typeof clusteringJobs, 'steer'> = async (context, request) => {
  await context.task.step({ stage: 'Reading the corpus' });
  const project = withinAnalysis(context.project, { run: request.run });
  return steerOnCorpus({ ...context, project }, loadCorpus(project), request);
};

export async function steerOnCorpus(
  context: JobContext,
  loaded: Corpus,
  { run: asked, change }: SteerRequest,
): Promise<ClusterResult> {
  const { project, task } = context;
  const { run, clusters } = readRun(project, requireRun(project, { run: asked }));
  const { id, request } = run;
  const bulk = clusters.find((cluster) => cluster.bulk);
  if (bulk && clustersOf(change).includes(bulk.id))
    throw new SkeinError(
      'input',
      'Bulk mail is gathered by sender, so it is not split or merged; cluster it as an analysis of its own.',
    );
  const removedWord = change.action === 'remove-word' ? change.word.toLowerCase() : undefined;
  const seeds = change.action === 'seed' ? change.documents.map((document) => idOf(project, document)) : [];
  if (change.action === 'split' || change.action === 'seed')
    checkMemberships(loaded.documents.length, clusters.length + 1);
  const all = withCachedHypergraph(loaded, request);
  const sample = drawSample(all, request, seeds);
  const whole = sample?.corpus ?? all;
  const worded = removedWord === undefined ? whole : withoutWord(whole, removedWord);
  const separation = separateAsIn(project, id, worded, seeds);
  const corpus = separation?.personal ?? worded;
  const { data: given, threads } = inputOf(corpus, request);
  const fitsAgain = change.action !== 'merge' && change.action !== 'seed';
  const data =
    fitsAgain && strengthensLinks(request, given)
      ? (await drive(strengthenLinks(given, threads), task)).data
      : given;
  const clustering = restoreClustering(project, id, corpus, data.text);
  keepPlaces(clustering, listPlacedRows(project, id, corpus.documents));
  const inherited = listPlacedRows(project, id, loaded.documents);
  const settings = settingsOf(request, clustering.H.columns);

  const started = performance.now();
  const changed = await applyChange(
    context,
    { id, corpus, data, clustering, settings, laplacian: request.method === 'laplacian' },
    change,
  );
  const topics = restoreTopicLabels(project, id, corpus.documents);
  const settled = topics ? keepTogether(data.text, changed, topics, change) : changed;
  const outcome = await addBulkBranch(
    context,
    separation,
    { corpus, text: data.text, clustering: settled, removedWord, topics },
    request,
  );
  const fitSeconds = (performance.now() - started) / 1000;
  const story = {
    description: describeChange(change),
    request,
    steering: { parent: id, change },
    fitSeconds,
  };
  const onSaved = (steered: number): void => {
    saveInherited(project, steered, inherited);
    if (change.action !== 'refine' && change.action !== 'remove-word') carryNew(project, id, steered);
  };
  return commitFit(context, { ...outcome, onSaved }, story, sample);
}

function clustersOf(change: Change): number[] {
  return change.action === 'merge' ? change.clusters : change.action === 'split' ? [change.cluster] : [];
}

function idOf(project: Project, document: number | string): number {
  return typeof document === 'number' ? document : (documentWithKey(project, document) ?? -1);
}

/** A seed takes its documents from whatever matter. The other changes move whole matters, unless that costs a cluster. */
function keepTogether(
  text: SparseMatrix,
  changed: Clustering,
  labels: TopicLabels,
  change: Change,
): Clustering {
  if (change.action === 'seed') return changed;
  const followed = followLabels(text, changed, labels.matters);
  return clusterSizes(followed.assigned, followed.H.columns).includes(0) ? changed : followed;
}

async function applyChange(
  { project, task }: JobContext,
  parent: Parent,
  change: Change,
): Promise<Clustering> {
  const { corpus, data, clustering, settings } = parent;
  switch (change.action) {
    case 'split':
      checkSize(corpus.documents.length, settings.k + 1);
      return drive(splitCluster(data, clustering, columnOfCluster(parent, change.cluster), settings), task);
    case 'merge': {
      const columns = [...new Set(change.clusters)].map((cluster) => columnOfCluster(parent, cluster));
      if (columns.length < 2) throw new SkeinError('usage', 'A merge needs two different clusters.');
      return mergeClusters(clustering, columns);
    }
    case 'seed': {
      checkSize(corpus.documents.length, settings.k + 1);
      if (change.words.length + change.documents.length === 0)
        throw new SkeinError('usage', 'A seed needs words or documents.');
      const documents = change.documents.map((document) => {
        const row = corpus.documents.indexOf(idOf(project, document));
        if (row < 0) throw new SkeinError('input', `The project has no document ${document}.`);
        return row;
      });
      for (const word of change.words) termsOf(corpus, word);
      const words = tfidf(
        corpus.vectorise(change.words.join('\n')),
        inverseDocumentFrequencies(corpus.counts),
      );
      return seedCluster(data.text, clustering, { words, documents });
    }
    case 'remove-word':
    case 'refine':
      return dropEmpty(await drive(refineClustering(data, settings, clustering, parent.laplacian), task));
  }
}

function columnOfCluster({ id, settings }: Parent, cluster: number): number {
  if (cluster < 1 || cluster > settings.k)
    throw new SkeinError('input', `Run ${id} has no cluster ${cluster}.`);
  return cluster - 1;
}

function termsOf(corpus: Corpus, word: string): SparseMatrix['indices'] {
  const { indices } = corpus.vectorise(word);
  if (indices.length > 0) return indices;
  throw new SkeinError(
    'input',
    `“${word}” is not among the words that clusters are made of: it is too rare, too common or removed, or only bulk mail has it.`,
  );
}

function withoutWord(corpus: Corpus, word: string): Corpus {
  const terms = termsOf(corpus, word);
  return {
    ...corpus,
    counts: filterEntries(corpus.counts, (_count, _document, term) => !terms.includes(term)),
  };
}

function describeChange(change: Change): string {
  switch (change.action) {
    case 'split':
      return `Split of cluster ${change.cluster}`;
    case 'merge':
      return `Merge of clusters ${change.clusters.join(', ')}`;
    case 'seed':
      return change.words.length > 0
        ? `New cluster about “${change.words.join(', ')}”`
        : 'New cluster from chosen documents';
    case 'remove-word':
      return `Without the word “${change.word}”`;
    case 'refine':
      return 'Run again from the last result';
  }
}
