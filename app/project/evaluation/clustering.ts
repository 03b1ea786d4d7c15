import {
  type Clustering,
  clusterSizes,
  type Data,
  entryCount,
  hasLinks,
  hasText,
} from '../../analysis/clustering/data.ts';
import { averageF1, normalisedMutualInformation } from '../../analysis/metrics/agreement.ts';
import { coherence, graphCut, hypergraphCut } from '../../analysis/metrics/cohesion.ts';
import { pairScores } from '../../analysis/metrics/pairs.ts';
import { columnsOf, largest, total } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { columnCounts, type SparseMatrix, transpose } from '../../numeric/sparse.ts';
import { type ClusterRequest, clusterRequest } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  COMPARED_CLUSTERINGS,
  type ComparedClustering,
  type ClusteringEvaluation,
  type ClusteringScores,
  type evaluationJobs,
} from '../../protocol/evaluation.ts';
import type { Task } from '../../protocol/progress.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readMailboxes } from '../../store/preparation/affiliations.ts';
import type { Project } from '../../store/project.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { fitClustering } from '../clusters/fit.ts';
import { inputOf } from '../clusters/input.ts';
import type { Job } from '../context.ts';
import { loadCorpus } from '../preparation/load.ts';
import { findDocuments } from '../search/selection.ts';
import { findTruth, type Truth } from './truth.ts';

/** The default comes first, so that it is the one to choose a number of clusters for all. */
const CONTENDERS: {
  method: ComparedClustering;
  request: Partial<ClusterRequest>;
  needs: ((data: Data) => boolean)[];
}[] = [
  { method: 'joint', request: {}, needs: [hasText, hasLinks] },
  { method: 'paper', request: { preset: 'paper' }, needs: [hasText, hasLinks] },
  { method: 'text', request: { method: 'nmf' }, needs: [hasText] },
  { method: 'links', request: { method: 'symnmf' }, needs: [hasLinks] },
];

const KEYWORDS = 10;
/** A class with a smaller share of the documents gets no cluster of its own. */
const RARE = 0.005;
const MOST_CLUSTERS = 50;

export const evaluateClustering: Job<typeof evaluationJobs, 'evaluateClustering'> = async (
  { project, task },
  { seed, against, ...given },
) => {
  await task.step({ stage: 'Reading the corpus' });
  const truth = findTruth(project, findDocuments(project, {}), against);
  // Classes stand in for missing citations, which would hand the methods the answer.
  const affiliations =
    truth?.source === 'classes' ? { classes: [], mailboxes: readMailboxes(project) } : undefined;
  const corpus = loadCorpus(project, { affiliations });
  const { data } = inputOf(corpus, clusterRequest.parse({}));
  const postings = transpose(corpus.counts);
  let k = given.k ?? usualK(project, truth);
  const rows: ClusteringScores[] = [];
  for (const { method, request: settings, needs } of CONTENDERS) {
    const request = clusterRequest.parse({ ...settings, k, seed });
    const input = inputOf(corpus, request);
    if (!needs.every((has) => has(input.data))) continue;
    const { clustering } = await fitClustering(input, request, working(task, COMPARED_CLUSTERINGS[method]));
    k ??= clustering.H.columns;
    rows.push({
      method,
      ...againstTruth(clustering.assigned, truth),
      ...byItself(clustering, data, postings),
    });
  }
  if (k === undefined || rows.length === 0)
    throw new SkeinError('input', 'The documents have neither words nor links that tell them apart.');
  return { k, seed, truth: truth ? summarise(truth) : null, rows };
};

function working(task: Task, title: string): Task {
  return {
    ...task,
    step: (progress) => task.step({ ...progress, stage: `${title}: ${progress.stage.toLowerCase()}` }),
  };
}

function usualK(project: Project, truth: Truth | undefined): number | undefined {
  if (truth) {
    const common = columnCounts(truth.classes).filter((size) => size >= RARE * truth.rows.length);
    return Math.min(MOST_CLUSTERS, truth.rows.length, Math.max(2, common.length));
  }
  const { run } = resolveAnalysis(project);
  return run === undefined ? undefined : readRun(project, run).clusters.length;
}

function summarise({ source, rows, classes }: Truth): NonNullable<ClusteringEvaluation['truth']> {
  return {
    source,
    classes: classes.columns,
    documents: rows.length,
    overlapping: entryCount(classes) > rows.length,
  };
}

type Agreement = Pick<ClusteringScores, 'averageF1' | 'nmi' | 'pairPrecision' | 'pairRecall' | 'pairF1'>;

function againstTruth(assigned: Int32Array, truth: Truth | undefined): Agreement {
  if (!truth) return { averageF1: null, nmi: null, pairPrecision: null, pairRecall: null, pairF1: null };
  const { classes } = truth;
  const clusters = truth.rows.map((row) => assigned[row]);
  // For NMI, a document counts once for each of its classes.
  const repeated = new Int32Array(entryCount(classes));
  clusters.forEach((cluster, row) => repeated.fill(cluster, classes.offsets[row], classes.offsets[row + 1]));
  const { precision, recall, f1 } = pairScores(clusters, classes);
  return {
    averageF1: averageF1(clusters, classes),
    nmi: normalisedMutualInformation(repeated, classes.indices),
    pairPrecision: precision,
    pairRecall: recall,
    pairF1: f1,
  };
}

function byItself(
  { W, assigned }: Clustering,
  { citations, incidence }: Data,
  postings: SparseMatrix,
): Omit<ClusteringScores, 'method' | keyof Agreement> {
  const sizes = clusterSizes(assigned, W.columns);
  const topics = columnsOf(W).filter((_, cluster) => sizes[cluster] > 0);
  return {
    coherence: coherence(
      postings,
      topics.map((topic) => topIndices(topic, KEYWORDS, 0)),
    ),
    normalisedCut:
      entryCount(citations) > 0
        ? graphCut(citations, assigned, W.columns)
        : hypergraphCut(incidence, assigned, W.columns),
    largest: largest(sizes) / assigned.length,
    unassigned: 1 - total(sizes) / assigned.length,
  };
}
