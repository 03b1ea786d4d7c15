// What speaks for a link between a new text and each document. The text has no links yet, so its nearest texts
// stand in for it in the citation graph.

import { largest, total } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { addScaled } from '../prediction/lbfgs.ts';
import { contextComparer, sumOverLinks, walk } from './graph.ts';
import { indexView, type Opening, type View } from './openings.ts';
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
  opening: Opening;
}

/** The weights that the features start from, and keep in a corpus without citations. The others start from 0. */
export const PRIOR = {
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
};

/** Each feature has a value for each document. Those of `PRIOR` come first, in its order. */
export type FeatureValues = Record<keyof typeof PRIOR, Float32Array> & Record<string, Float32Array>;

/** To be raised with any change to the features, so that weights kept for the earlier ones are fitted again. */
export const FEATURES_VERSION = 2;

const NEIGHBOURS = 50;
/** A neighbour's vote falls with this power of its cosine. */
const SHARPNESS = 4;

export function makeQuery(
  tfidfIndex: TfidfIndex,
  text: SparseVector,
  h: SparseVector,
  family: number[],
  opening: Opening = new Int32Array(),
): Query {
  const cosines = cosinesWith(tfidfIndex, text);
  for (const row of family) cosines[row] = 0;
  return { text, family, cosines, h, opening };
}

/** The documents most like the text, the nearest first, with votes that add up to 1. */
export function neighboursOf(cosines: Float32Array): SparseVector {
  const { indices, values } = strongest(cosines, NEIGHBOURS);
  const votes = values.map((cosine) => (cosine / values[0]) ** SHARPNESS);
  const sum = total(votes);
  return { indices, values: votes.map((vote) => vote / sum) };
}

/** Without `openings`, as when there is nothing to learn from, only the features of `PRIOR` are worked out. */
export function featureExtractor(
  tfidfIndex: TfidfIndex,
  subjects: TopicFactors,
  openings: Opening[],
): (query: Query) => FeatureValues {
  const basic = basicFeatures(tfidfIndex, subjects);
  if (openings.length === 0) return basic;
  const others = [
    contextFeatures(tfidfIndex),
    standingFeatures(tfidfIndex),
    orderFeatures(tfidfIndex, openings),
  ];
  return (query) => others.reduce((all, extract) => ({ ...all, ...extract(query) }), basic(query));
}

type Extractor = (query: Query) => Record<string, Float32Array>;

function basicFeatures(
  { citations, citers, links }: TfidfIndex,
  subjects: TopicFactors,
): (query: Query) => FeatureValues {
  return ({ cosines, h }) => {
    const neighbours = neighboursOf(cosines);
    const subject = compareTopics(subjects, h, 'cosine');
    const borrowed = strongest(sumRows(subjects.profiles, neighbours), subjects.H.columns);
    const oneLink = walk(links, scatter(neighbours, links.rows));
    const twoLinks = walk(links, oneLink);
    const threeLinks = walk(links, twoLinks);
    const wordsAgainstBest = againstBest(cosines);
    return {
      words: cosines,
      faintWords: roots(cosines),
      wordsAgainstBest,
      subject,
      faintSubject: roots(subject),
      subjectOfNeighbours: compareTopics(subjects, borrowed, 'cosine'),
      citedByNeighbours: compress(sumRows(citations, neighbours), NEIGHBOURS),
      citesNeighbours: compress(sumRows(citers, neighbours), NEIGHBOURS),
      oneLinkAway: compress(oneLink, links.rows),
      twoLinksAway: compress(twoLinks, links.rows),
      threeLinksAway: compress(threeLinks, links.rows),
      // Counts one more link, to nothing, so that a single link says less than many.
      wordsOfLinked: sumOverLinks(links, wordsAgainstBest).map(
        (sum, row) => sum / (entriesIn(links, row) + 1),
      ),
    };
  };
}

/** Those who cite a document describe it in other words than its own, as the text may. */
function contextFeatures({ text, citations, citers, links }: TfidfIndex): Extractor {
  const comparers = Object.entries({ citations, citers, links }).map(
    ([name, linked]) => [name, contextComparer(text, linked)] as const,
  );
  return ({ cosines }) =>
    Object.fromEntries(
      comparers.flatMap(([name, compare]) => {
        const context = compare(cosines);
        return [
          [`${name}Context`, context],
          [`${name}ContextAgainstBest`, againstBest(context)],
        ];
      }),
    );
}

/** Where a document stands in the citations and in time, and where the text's neighbours suggest that it does. */
function standingFeatures({ text, citations, citers, links, dates }: TfidfIndex): Extractor {
  const each = (value: (row: number) => number): Float32Array =>
    new Float32Array(links.rows).map((_, row) => value(row));
  const logCounts = (matrix: SparseMatrix): Float32Array => each((row) => Math.log1p(entriesIn(matrix, row)));
  const [timesCited, references, degree, length] = [citers, citations, links, text].map(logCounts);
  // One citation among few says more than one among many.
  const shares = each((row) => 1 / (entriesIn(links, row) + 1));
  const [citedShare, citingShare] = [citers, citations].map((linked) =>
    sumOverLinks(linked, shares).map((sum) => Math.log(0.1 + sum)),
  );
  const recency = recencies(dates);
  const squaredRecency = recency.map((value) => value * value);
  const fixed = { timesCited, references, degree, length, citedShare, citingShare, recency, squaredRecency };

  return ({ cosines }) => {
    const { indices, values } = neighboursOf(cosines);
    const expected = (of: Float32Array): number => total(values.map((vote, at) => vote * of[indices[at]]));
    const same = (value: number): Float32Array => new Float32Array(links.rows).fill(value);
    const ownRecency = expected(recency);
    return {
      ...fixed,
      timeApart: recency.map((value) => Math.abs(value - ownRecency)),
      bothRecent: scale(recency.slice(), ownRecency),
      // The same for all documents, these tell only whether the text is likelier to cite or to be cited.
      ownRecency: same(ownRecency),
      ownTimesCited: same(expected(timesCited)),
      ownReferences: same(expected(references)),
      nearestCosine: same(largest(cosines)),
    };
  };
}

/** The share of the dated documents that are older than each, and a half for one without a date. */
function recencies(dates: Float64Array): Float32Array {
  const known = dates.filter((date) => !Number.isNaN(date)).sort();
  const older = new Map<number, number>();
  known.forEach((date, at) => older.set(date, older.get(date) ?? at / known.length));
  return Float32Array.from(dates, (date) => older.get(date) ?? 0.5);
}

/** The cosines of titles, gists and phrases, and the citations of the neighbours that all of them agree on. */
function orderFeatures({ citations, citers, links }: TfidfIndex, openings: Opening[]): Extractor {
  const views = (['title', 'gist', 'phrases'] satisfies View[]).map((name) => {
    const index = indexView(openings, name);
    return { name, index, compare: contextComparer(index.text, links) };
  });
  return ({ opening, family, cosines: words }) => {
    const features: Record<string, Float32Array> = {};
    const agreed = againstBest(words);
    for (const { name, index, compare } of views) {
      const cosines = index.cosinesWith(opening);
      for (const row of family) cosines[row] = 0;
      const relative = againstBest(cosines);
      features[name] = roots(cosines);
      features[`${name}AgainstBest`] = relative;
      features[`${name}Context`] = againstBest(compare(cosines));
      addScaled(agreed, relative, 1);
    }
    const neighbours = neighboursOf(agreed);
    return {
      ...features,
      citedByAgreed: compress(sumRows(citations, neighbours), NEIGHBOURS),
      citesAgreed: compress(sumRows(citers, neighbours), NEIGHBOURS),
      twoLinksFromAgreed: compress(walk(links, walk(links, scatter(neighbours, links.rows))), links.rows),
    };
  };
}

function againstBest(values: Float32Array): Float32Array {
  return scale(values.slice(), 1 / (largest(values) || 1));
}

function scatter({ indices, values }: SparseVector, size: number): Float32Array {
  const dense = new Float32Array(size);
  indices.forEach((index, at) => (dense[index] = values[at]));
  return dense;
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
