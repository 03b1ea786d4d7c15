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
import { commitRun } from './commit.ts';
import { fitClustering } from './fit.ts';
import { inputOf, settingsOf } from './input.ts';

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
  // Settled here, so that a run whose record says nothing of a tree is repeated without one.
  return clusterCorpus(context, loadCorpus(context.project), {
    ...request,
    tree: request.tree ?? (leavesClustersOpen(request) ? 'topics' : 'none'),
  });
};

export async function clusterCorpus(
  context: JobContext,
  whole: Corpus,
  request: ClusterRequest,
): Promise<ClusterResult> {
  const { project, task } = context;
  if (whole.documents.length === 0)
    throw new SkeinError(
      'input',
      `The ${project.analysis === WHOLE_PROJECT ? 'project' : 'analysis'} has no documents to cluster.`,
    );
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
  await task.step({ stage: 'Saving the clusters' });
  const description =
    describeRun(request, fit.clustering.H.columns) + (outcome.bulk ? ', and bulk mail apart' : '');
  return commitRun(project, outcome, { description, request, fitSeconds });
}
