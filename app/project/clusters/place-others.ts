// Widens a run on a sample to the whole corpus, a block at a time.

import { type Links, placeDocuments } from '../../analysis/placing/place.ts';
import { profileRun } from '../../analysis/placing/profiles.ts';
import { typicality } from '../../analysis/clustering/describe.ts';
import { inverseDocumentFrequencies, tfidf } from '../../analysis/tfidf.ts';
import { countLabels } from '../../analysis/topics/labels.ts';
import { columnsOf, type DenseMatrix, fromColumns, rowOf, zeros } from '../../numeric/dense.ts';
import { selectColumns, selectRows, type SparseMatrix, transpose, undirected } from '../../numeric/sparse.ts';
import type { ClusterRequest } from '../../protocol/clusters.ts';
import { encodeBulkReasons } from '../../store/bulk/bulk.ts';
import { describeSample } from '../../wording/sample.ts';
import { bulkNodeFinder } from '../bulk/nodes.ts';
import type { JobContext } from '../context.ts';
import type { DescribedRun, Outcome } from './commit.ts';
import { hypergraphOf, settingsOf } from './input.ts';
import type { Sample } from './sample.ts';

const BLOCK_DOCUMENTS = 20_000;

/** As in `RunArrays`, with the finest node of each or 0. H may lack its last column. */
interface Places {
  H: DenseMatrix;
  assigned: Int32Array;
  typicality: Float32Array;
  finest: Int32Array;
}

export async function placeOthers(
  context: JobContext,
  sample: Sample,
  outcome: Outcome,
  run: DescribedRun,
): Promise<DescribedRun> {
  const { documents, groups } = sample.whole;
  const { H } = outcome.clustering;
  const all = emptyPlaces(documents.length, H.columns);
  copyPlaces({ ...run.arrays, H, finest: run.finest }, sample.rows, all);
  const isFitted = new Uint8Array(documents.length);
  for (const row of sample.rows) isFitted[row] = 1;
  const others = documents.map((_, row) => row).filter((row) => !isFitted[row]);
  const isBulk = (row: number): boolean => outcome.bulk?.has(documents[row]) ?? false;
  const textOf = textReader(sample.whole, outcome);

  const work = [
    [others.filter((row) => !isBulk(row)), personalPlacer(sample, outcome, run)],
    [others.filter(isBulk), bulkPlacer(context, sample, outcome, run)],
  ] as const;
  let done = 0;
  for (const [part, place] of work) {
    for (const rows of blocksOf(part, groups)) {
      await context.task.step({ stage: 'Placing the other documents', done, total: others.length });
      copyPlaces(place(rows, textOf(rows)), rows, all);
      done += rows.length;
    }
  }
  const counts = { fitted: sample.rows.length, placed: others.length };
  context.task.warn(describeSample(counts), [{ name: 'sampleSize' }]);
  return { ...run, ...widen(run, documents, all, outcome), record: { ...run.record, sample: counts } };
}

type Placer = (rows: Int32Array, text: SparseMatrix) => Places;

function emptyPlaces(rows: number, k: number): Places {
  return {
    H: zeros(rows, k),
    assigned: new Int32Array(rows),
    typicality: new Float32Array(rows),
    finest: new Int32Array(rows),
  };
}

function copyPlaces(from: Places, rows: Int32Array, to: Places): void {
  rows.forEach((row, at) => {
    to.H.values.set(rowOf(from.H, at), row * to.H.columns);
    to.assigned[row] = from.assigned[at];
    to.typicality[row] = from.typicality[at];
    to.finest[row] = from.finest.at(at) ?? 0;
  });
}

/** A thread stays in one block, unless it is longer than one. */
function* blocksOf(rows: Int32Array, groups: Int32Array): Generator<Int32Array> {
  const sorted = rows.toSorted((left, right) => groups[left] - groups[right]);
  for (let start = 0, end: number; start < sorted.length; start = end) {
    end = start + BLOCK_DOCUMENTS;
    const most = Math.min(sorted.length, end + BLOCK_DOCUMENTS);
    while (end < most && groups[sorted[end]] === groups[sorted[end - 1]]) end++;
    yield sorted.subarray(start, end);
  }
}

/** From rows of the whole to their texts, in the terms and weights of the fit. */
function textReader(whole: Sample['whole'], { corpus }: Outcome): (rows: Int32Array) => SparseMatrix {
  const fitted = new Set(corpus.terms);
  const columns = whole.terms.flatMap((stem, term) => (fitted.has(stem) ? term : []));
  const idf = inverseDocumentFrequencies(corpus.counts);
  return (rows) => tfidf(selectColumns(selectRows(whole.counts, rows), columns), idf);
}

function personalPlacer({ whole, rows: sampled }: Sample, outcome: Outcome, run: DescribedRun): Placer {
  const { request } = run.record;
  const k = outcome.clustering.W.columns - (outcome.bulk ? 1 : 0);
  const W = fromColumns(outcome.clustering.W.rows, columnsOf(outcome.clustering.W).slice(0, k));
  const assigned = outcome.clustering.assigned.map((cluster) => (cluster < k ? cluster : -1));
  const labels = assigned.map((_, row) => (run.finest.at(row) ?? 0) - 1);
  const { plain, balance } = settingsOf(request, k);
  const people = balance > 0 ? peopleOf(whole, request) : undefined;
  const citations =
    balance > 0 && whole.citations.indices.length > 0 ? undirected(whole.citations) : undefined;
  const linksOf = (rows: Int32Array): Links | undefined =>
    citations && { weights: selectColumns(selectRows(citations, rows), sampled), assigned, labels };
  const features = { text: outcome.text, people: people && selectRows(people, sampled) };
  const profiles = profileRun(features, { W, assigned }, labels);
  return (rows, text) => {
    const placed = placeDocuments(W, profiles, {
      text,
      plain,
      people: people && selectRows(people, rows),
      threads: balance > 0 ? rows.map((row) => whole.groups[row]) : undefined,
      links: linksOf(rows),
      // They are drawn from the same corpus as the sample, so none is about something else.
      faint: 0,
    });
    return {
      ...placed,
      assigned: placed.assigned.map((cluster) => cluster + 1),
      finest: placed.labels.map((label) => label + 1),
    };
  };
}

/** documents × people */
function peopleOf(whole: Sample['whole'], request: ClusterRequest): SparseMatrix {
  const { incidence, people } = hypergraphOf(whole, request);
  const vertices = people.map((_, vertex) => vertex).filter((vertex) => people[vertex] >= 0);
  return transpose(selectRows(incidence, vertices));
}

function bulkPlacer({ project }: JobContext, { whole }: Sample, outcome: Outcome, run: DescribedRun): Placer {
  const { W } = outcome.clustering;
  const nodesOf = bulkNodeFinder(project, outcome.bulk ?? new Map(), run.topics, W.columns);
  return (rows, text) => {
    const { H, assigned } = emptyPlaces(rows.length, W.columns);
    rows.forEach((_, at) => (H.values[(at + 1) * H.columns - 1] = 1));
    assigned.fill(W.columns - 1);
    return {
      H,
      assigned: assigned.map((cluster) => cluster + 1),
      typicality: typicality(text, { W, H, assigned }),
      finest: nodesOf(rows.map((row) => whole.documents[row])),
    };
  };
}

function widen(
  run: DescribedRun,
  documents: Int32Array,
  all: Places,
  { bulk }: Outcome,
): Omit<DescribedRun, 'record' | 'profiles'> {
  const [clusterSizes, ownSizes] = [countLabels(all.assigned), countLabels(all.finest)];
  return {
    clusters: run.clusters.map((cluster) => ({ ...cluster, size: clusterSizes.at(cluster.id) ?? 0 })),
    topics: run.topics.map((topic) => ({
      ...topic,
      size: ownSizes.subarray(topic.id, topic.last + 1).reduce((sum, size) => sum + size, 0),
    })),
    finest: all.finest,
    arrays: {
      ...run.arrays,
      documents,
      assigned: all.assigned,
      typicality: all.typicality,
      H: all.H.values,
      ...(bulk && { bulk: encodeBulkReasons(documents, bulk) }),
    },
  };
}
