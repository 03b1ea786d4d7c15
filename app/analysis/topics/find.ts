// Topics are built from the bottom up, since a split from the top cuts a small matter in pieces before it is seen.

import { createRandom } from '../../numeric/random.ts';
import {
  addSparse,
  columnCounts,
  filterEntries,
  mapEntries,
  rowSums,
  type SparseMatrix,
  transpose,
  unitRows,
} from '../../numeric/sparse.ts';
import type { Data } from '../clustering/data.ts';
import { cosineScorer, nearestNeighbours } from '../neighbours.ts';
import type { Steps } from '../steps.ts';
import { tfidf } from '../tfidf.ts';
import { anchorCommunities } from './anchors.ts';
import { findCommunities } from './communities.ts';
import { majorities, sumEdges, sumRows } from './labels.ts';

/** For each document a label from 0, or −1. A matter lies within one topic. */
export interface TopicLabels {
  topics: Int32Array;
  matters: Int32Array;
}

export const NEIGHBOURS = 15;
/** A term in fewer threads than this counts for less: it joins a few copies, and no matter. */
export const MATTER_SIZE = 60;
/** A resolution that grows with the corpus keeps matters at some tens of documents. */
const THREADS_PER_RESOLUTION = 900;
const LEAST_RESOLUTION = { matters: 5, topics: 1.8 };
const MATTER_TO_TOPIC_RESOLUTION = 6;

export interface ThreadTies {
  /** Numbers each document's thread or family from 0. */
  threads: Int32Array;
  /** threads × terms */
  texts: SparseMatrix;
  /** threads × threads, symmetric. */
  ties: SparseMatrix;
}

export function* tieThreads(data: Data, threads: Int32Array): Steps<ThreadTies> {
  const texts = threadTexts(data.text, threads);
  return { threads, texts, ties: yield* threadGraph(data, texts, threads) };
}

/** No topic reaches across the clusters `within`, where a thread has the cluster of most of its documents. */
export function* findTopics(
  { threads, texts, ties }: ThreadTies,
  seed: number,
  within?: Int32Array,
): Steps<TopicLabels> {
  const random = createRandom(seed);
  const homes = within ? majorities(threads, within) : new Int32Array(texts.rows);
  const graph = within ? filterEntries(ties, (_, thread, other) => homes[thread] === homes[other]) : ties;
  const resolution = Math.max(LEAST_RESOLUTION.matters, texts.rows / THREADS_PER_RESOLUTION);
  yield { stage: 'Finding matters' };
  const matters = anchorCommunities(graph, texts, findCommunities(graph, resolution, random), homes);
  yield { stage: 'Gathering matters into topics' };
  const coarser = Math.max(LEAST_RESOLUTION.topics, resolution / MATTER_TO_TOPIC_RESOLUTION);
  const topics = findCommunities(sumEdges(graph, matters), coarser, random);
  return {
    matters: threads.map((thread) => matters[thread]),
    topics: threads.map((thread) => topics[matters[thread]]),
  };
}

function threadTexts(text: SparseMatrix, threads: Int32Array): SparseMatrix {
  const sums = sumRows(text, threads);
  const frequencies = columnCounts(sums);
  const weightOf = (term: number): number =>
    Math.min(1, Math.log1p(frequencies[term]) / Math.log(MATTER_SIZE));
  return unitRows(mapEntries(sums, (value, _, term) => value * weightOf(term)));
}

/** Similar texts are tied, up to twice as strongly where they share their people or classes, and so are citations. */
function* threadGraph(
  { citations, incidence }: Data,
  texts: SparseMatrix,
  threads: Int32Array,
): Steps<SparseMatrix> {
  const similar = yield* nearestNeighbours(texts, NEIGHBOURS);
  const sharedPeople = cosineScorer(tfidf(sumRows(transpose(incidence), threads)));
  const values = similar.values.map(Math.sqrt);
  for (let thread = 0; thread < similar.rows; thread++) {
    const start = similar.offsets[thread];
    const others = Array.from(similar.indices.subarray(start, similar.offsets[thread + 1]));
    sharedPeople(thread, others).forEach((cosine, at) => (values[start + at] *= 1 + cosine));
  }
  const cited = filterEntries(sumEdges(citations, threads), (_, citing, target) => citing !== target);
  // A much-cited document says less about each that cites it.
  const degrees = rowSums(cited);
  const damped = mapEntries(cited, (weight, citing, target) =>
    Math.min(1, (weight * NEIGHBOURS) / Math.sqrt(degrees[citing] * degrees[target])),
  );
  return addSparse(addSparse({ ...similar, values }, transpose({ ...similar, values })), damped);
}
