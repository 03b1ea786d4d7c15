import { orderBySize } from '../../analysis/clustering/arrange.ts';
import { chooseK } from '../../analysis/clustering/choose-k.ts';
import { countClusters } from '../../analysis/clustering/count-clusters.ts';
import {
  type Clustering,
  type Data,
  hasLinks,
  hasText,
  itemCount,
  type Settings,
} from '../../analysis/clustering/data.ts';
import { clusterFlat, clusterLaplacian } from '../../analysis/clustering/flat.ts';
import { clusterHierarchically } from '../../analysis/clustering/hierarchy.ts';
import { peopleData, placeDocuments } from '../../analysis/clustering/people.ts';
import { strengthenLinks } from '../../analysis/clustering/weak-links.ts';
import { drive, type Steps } from '../../analysis/steps.ts';
import { type ThreadTies, tieThreads, type TopicLabels } from '../../analysis/topics/find.ts';
import { rowOf } from '../../numeric/dense.ts';
import { selectRows } from '../../numeric/sparse.ts';
import { WorkspaceFullError } from '../../numeric/workspace.ts';
import type { ClusterRequest, RunRecord } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_CLUSTERS, MAX_DOCUMENTS_TIMES_CLUSTERS } from '../../protocol/limits.ts';
import type { Task } from '../../protocol/progress.ts';
import { type ClusteringInput, settingsOf, strengthensLinks, usesNeighbours } from './input.ts';

export interface Fit {
  /** Of the documents. */
  clustering: Clustering;
  choice?: RunRecord['choice'];
  /** Cluster to its person ids, where people were clustered. */
  people?: number[][];
  topics?: TopicLabels;
  /** Where the fit needed them. */
  ties?: ThreadTies;
}

const METHODS: Record<ClusterRequest['method'], (data: Data, settings: Settings) => Steps<Clustering>> = {
  joint: clusterFlat,
  nmf: clusterFlat,
  symnmf: clusterFlat,
  hierarchical: clusterHierarchically,
  laplacian: clusterLaplacian,
};

/** Clusters as the request says, and stores nothing. */
export async function fitClustering(
  input: ClusteringInput,
  request: ClusterRequest,
  task: Task,
): Promise<Fit> {
  const { method, view, alpha, beta } = request;
  if ((alpha ?? beta) !== undefined && (method === 'nmf' || method === 'laplacian'))
    throw new SkeinError('usage', `The ${method} method has no alpha or beta.`);
  try {
    return await (view === 'people' ? fitPeople(input, request, task) : fitDocuments(input, request, task));
  } catch (error) {
    if (!(error instanceof WorkspaceFullError)) throw error;
    throw new SkeinError(
      'limit',
      'This many clusters of this much text need more than the 4 GiB that a fit can have; ask for fewer.',
      { cause: error },
    );
  }
}

async function fitDocuments(
  { data, threads }: ClusteringInput,
  request: ClusterRequest,
  task: Task,
): Promise<Fit> {
  checkEvidence(data, request, task);
  if (request.k !== undefined) checkSize(itemCount(data), request.k);
  const counts = request.k === undefined && usesNeighbours(request, data) && hasText(data);
  const ties = counts ? await drive(tieThreads(data, threads), task) : undefined;
  const k = ties ? countClusters(ties, request.seed) : request.k;
  const linked = strengthensLinks(request, data)
    ? await drive(strengthenLinks(data, threads, ties), task)
    : { data, ties };
  return { ...(await fitItems(linked.data, { ...request, k }, task)), ties: linked.ties };
}

async function fitItems(data: Data, request: ClusterRequest, task: Task): Promise<Fit> {
  const choice =
    request.k === undefined ? await drive(chooseK(data, settingsOf(request, 1)), task) : undefined;
  const k = request.k ?? choice?.k ?? 1;
  checkSize(itemCount(data), k, request.view);
  const clustering = orderBySize(await drive(METHODS[request.method](data, settingsOf(request, k)), task));
  const found = clustering.H.columns;
  if (found < k)
    task.warn(`The ${request.view} fall into only ${found} of the ${k} clusters that were asked for.`);
  return { clustering, choice: choice?.scores };
}

async function fitPeople(
  { data, people }: ClusteringInput,
  request: ClusterRequest,
  task: Task,
): Promise<Fit> {
  const vertices = people.map((_, vertex) => vertex).filter((vertex) => people[vertex] >= 0);
  if (vertices.length === 0) throw new SkeinError('input', 'The documents name no people to cluster.');
  if (request.method === 'laplacian')
    throw new SkeinError('usage', 'The laplacian method clusters documents, not people.');
  const incidence = selectRows(data.incidence, vertices);
  const items = peopleData(data.text, incidence);
  checkEvidence(items, request, task);
  const { clustering: ofPeople, choice } = await fitItems(items, request, task);
  const members = Map.groupBy(ofPeople.assigned.keys(), (person) => ofPeople.assigned[person]);
  const centralFirst = (cluster: number): number[] =>
    (members.get(cluster) ?? [])
      .sort((left, right) => rowOf(ofPeople.H, right)[cluster] - rowOf(ofPeople.H, left)[cluster])
      .map((person) => people[vertices[person]]);
  return {
    clustering: placeDocuments(data.text, incidence, ofPeople),
    choice,
    people: ofPeople.stability.map((_, cluster) => centralFirst(cluster)),
  };
}

function checkEvidence(data: Data, request: ClusterRequest, task: Task): void {
  const { balance } = settingsOf(request, 1);
  const [text, links] = [hasText(data), hasLinks(data)];
  if (!text && (!links || balance === 0)) {
    throw new SkeinError(
      'input',
      'The documents have no words that tell them apart, so they cannot be clustered by their text.',
    );
  }
  if (!links && (balance === 1 || request.method === 'laplacian')) {
    throw new SkeinError(
      'input',
      'The documents share no citations or people, so they cannot be clustered by their links.',
    );
  }
  if (!text && balance < 1)
    task.warn('The documents have no words that tell them apart, so only their links are used.');
  if (!links && balance > 0)
    task.warn('The documents share no citations or people, so only their text is used.');
}

export function checkSize(items: number, k: number, noun = 'documents'): void {
  const count = (value: number): string => value.toLocaleString('en-US');
  if (k > items)
    throw new SkeinError(
      'input',
      `There cannot be more clusters (${count(k)}) than ${noun} (${count(items)}).`,
    );
  const most = Math.min(MAX_CLUSTERS, Math.floor(MAX_DOCUMENTS_TIMES_CLUSTERS / items));
  if (k > most)
    throw new SkeinError('limit', `Skein finds at most ${count(most)} clusters in ${count(items)} ${noun}.`);
}
