// What speaks for a link between a new text and each document. The text has no links yet, so its nearest texts
// stand in for it in the citation graph.

import { total } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { cosinesWith, type TfidfIndex } from './tfidf-index.ts';
import { compareTopics, type TopicFactors } from './topic-factors.ts';
import { entriesIn, scale, type SparseVector, strongest, sumRows } from './vectors.ts';

/** A new text, as far as every method needs it. */
export interface Query {
  /** Of unit length. */
  text: SparseVector;
  /** The rows of its own family, which are neither suggested nor taken as evidence. */
  family: number[];
  /** Its cosine with each document; 0 for its own family. */
  cosines: Float32Array;
  /** Its row of H. */
  h: SparseVector;
}

/** Each feature has a value for each document. */
export type FeatureValues = Record<Feature, Float32Array>;

/** The weights that the features start from, and keep in a corpus without citations. */
export const FEATURES = {
  words: 4,
  faintWords: 4,
  wordsAgainstBest: 1,
  subject: 0.5,
  faintSubject: 1,
  subjectOfNeighbours: 0.5,
  citedByNeighbours: 0.4,
  citesNeighbours: 0.4,
  oneLinkAway: 0.1,
  twoLinksAway: 0.2,
  threeLinksAway: 0.1,
  wordsOfLinked: 1,
  timesCited: 0,
  references: 0,
  length: 0,
};
export type Feature = keyof typeof FEATURES;

const NEIGHBOURS = 50;
/** A neighbour's vote falls with this power of its cosine. */
const SHARPNESS = 4;

export function makeQuery(
  tfidfIndex: TfidfIndex,
  text: SparseVector,
  h: SparseVector,
  family: number[],
): Query {
  const cosines = cosinesWith(tfidfIndex, text);
  for (const row of family) cosines[row] = 0;
  return { text, family, cosines, h };
}

/** The documents most like the text, the nearest first, with votes that add up to 1. */
export function neighboursOf(cosines: Float32Array): SparseVector {
  const { indices, values } = strongest(cosines, NEIGHBOURS);
  const votes = values.map((cosine) => (cosine / values[0]) ** SHARPNESS);
  const sum = total(votes);
  return { indices, values: votes.map((vote) => vote / sum) };
}

export function featureExtractor(
  tfidfIndex: TfidfIndex,
  subjects: TopicFactors,
): (query: Query) => FeatureValues {
  const { citations, citers, links } = tfidfIndex;
  const logCounts = (matrix: SparseMatrix): Float32Array =>
    new Float32Array(matrix.rows).map((_, row) => Math.log1p(entriesIn(matrix, row)));
  const [timesCited, references, length] = [citers, citations, tfidfIndex.text].map(logCounts);

  return ({ cosines, h }) => {
    const neighbours = neighboursOf(cosines);
    const best = neighbours.indices.length > 0 ? cosines[neighbours.indices[0]] : 1;
    const subject = compareTopics(subjects, h, 'cosine');
    const borrowed = strongest(sumRows(subjects.profiles, neighbours), subjects.H.columns);
    const oneLink = walk(links, scatter(neighbours, links.rows));
    const twoLinks = walk(links, oneLink);
    const threeLinks = walk(links, twoLinks);
    return {
      words: cosines,
      faintWords: roots(cosines),
      wordsAgainstBest: scale(cosines.slice(), 1 / best),
      subject,
      faintSubject: roots(subject),
      subjectOfNeighbours: compareTopics(subjects, borrowed, 'cosine'),
      citedByNeighbours: compress(sumRows(citations, neighbours), NEIGHBOURS),
      citesNeighbours: compress(sumRows(citers, neighbours), NEIGHBOURS),
      oneLinkAway: compress(oneLink, links.rows),
      twoLinksAway: compress(twoLinks, links.rows),
      threeLinksAway: compress(threeLinks, links.rows),
      wordsOfLinked: scale(meanOverLinks(links, cosines), 1 / best),
      timesCited,
      references,
      length,
    };
  };
}

function scatter({ indices, values }: SparseVector, size: number): Float32Array {
  const dense = new Float32Array(size);
  indices.forEach((index, at) => (dense[index] = values[at]));
  return dense;
}

/** One step of a random walk. */
function walk({ rows, offsets, indices }: SparseMatrix, from: Float32Array): Float32Array {
  const to = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    if (from[row] === 0) continue;
    const share = from[row] / (offsets[row + 1] - offsets[row]);
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) to[indices[at]] += share;
  }
  return to;
}

/** Counts one more link, to nothing, so that a single link says less than many. */
function meanOverLinks({ rows, offsets, indices }: SparseMatrix, values: Float32Array): Float32Array {
  const means = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let sum = 0;
    for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) sum += values[indices[at]];
    means[row] = sum / (offsets[row + 1] - offsets[row] + 1);
  }
  return means;
}

function roots(values: Float32Array): Float32Array {
  const result = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) result[at] = Math.sqrt(values[at]);
  return result;
}

/** In place: ln(1 + share ÷ the share that each of `among` would get). */
function compress(shares: Float32Array, among: number): Float32Array {
  for (let at = 0; at < shares.length; at++) if (shares[at] > 0) shares[at] = Math.log1p(among * shares[at]);
  return shares;
}
