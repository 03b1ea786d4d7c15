import { drive } from '../../analysis/steps.ts';
import { divideClusters } from '../../analysis/topics/divide.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { clusteringJobs, ClusterRequest, ClusterResult } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { addBulkBranch } from '../bulk/branch.ts';
import { separateBulk } from '../bulk/separate.ts';
import type { Job, JobContext } from '../context.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { commitFit } from './commit.ts';
import { checkSize, fitClustering } from './fit.ts';
import { inputOf, settingsOf, withCachedHypergraph } from './input.ts';
import { checkMemberships, drawSample, sampleSizeFor } from './sample.ts';

const METHOD_NAMES: Record<ClusterRequest['method'], string> = {
  joint: 'Text and links (JointNMF)',
  nmf: 'Text only (NMF)',
  symnmf: 'Links only (SymNMF)',
  hierarchical: 'Tree of splits (HierNMF2)',
  laplacian: 'Who takes part (Laplacian NMF)',
};

function describeRun({ method, view, preset }: ClusterRequest, k: number): string {
  const name = `${METHOD_NAMES[method]}${view === 'people' ? ' of people' : ''}${preset ? ' as published' : ''}`;
  return `${name}, ${k} ${k === 1 ? 'cluster' : 'clusters'}`;
}

function leavesClustersOpen({ k, view, method, preset }: ClusterRequest): boolean {
  return k === undefined && !preset && method === 'joint' && view === 'documents';
}

export const cluster: Job<typeof clusteringJobs, 'cluster'> = async (context, request) => {
  await context.task.step({ stage: 'Reading the corpus' });
  const corpus = loadCorpus(context.project);
  // Settled here, so that a run whose record says nothing of a tree or a sample is repeated without one.
  return clusterCorpus(context, corpus, {
    ...request,
    tree: request.tree ?? (leavesClustersOpen(request) ? 'topics' : 'none'),
    sampleSize: sampleSizeFor(request, corpus.documents.length),
  });
};

export async function clusterCorpus(
  context: JobContext,
  given: Corpus,
  request: ClusterRequest,
): Promise<ClusterResult> {
  const { project, task } = context;
  if (given.documents.length === 0)
    throw new SkeinError(
      'input',
      `The ${project.analysis === WHOLE_PROJECT ? 'project' : 'analysis'} has no documents to cluster.`,
    );
  checkMemberships(given.documents.length, request.k);
  const all = withCachedHypergraph(given, request);
  const sample = drawSample(all, request);
  if (sample && request.k !== undefined) checkSize(sample.rows.length, request.k, 'sampled documents');
  const whole = sample?.corpus ?? all;
  const gathersBulk = request.tree === 'topics' && leavesClustersOpen(request);
  const separation = gathersBulk ? separateBulk(project, whole) : undefined;
  const corpus = separation?.personal ?? whole;
  const input = inputOf(corpus, request);
  const started = performance.now();
  let fit = await fitClustering(input, request, task);
  if (request.tree === 'topics') {
    const options = {
      threads: corpus.groups,
      ties: fit.ties,
      settings: settingsOf(request, fit.clustering.H.columns),
      mayMove: leavesClustersOpen(request),
    };
    fit = { ...fit, ...(await drive(divideClusters(input.data, fit.clustering, options), task)) };
  }
  const outcome = await addBulkBranch(
    context,
    separation,
    { ...fit, corpus, text: input.data.text },
    request,
  );
  const fitSeconds = (performance.now() - started) / 1000;
  const description =
    describeRun(request, fit.clustering.H.columns) + (outcome.bulk ? ', and bulk mail apart' : '');
  return commitFit(context, outcome, { description, request, fitSeconds }, sample);
}
