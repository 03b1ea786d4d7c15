// Each view describes the documents in one way, in rows of unit length. Its weight is its share of their inner product.

import { type DenseMatrix, median, rowOf, unitDenseRows, zeros } from '../../numeric/dense.ts';
import { createRandom } from '../../numeric/random.ts';
import {
  columnCounts,
  filterEntries,
  mapEntries,
  multiply,
  rowSums,
  SparseBuilder,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import { addScaled } from '../prediction/lbfgs.ts';
import { applyMean, neighbourMean, neighboursFrom } from '../prediction/links.ts';
import { learnWordVectors } from '../prediction/word-vectors.ts';
import { inverseDocumentFrequencies, tfidf } from '../tfidf.ts';

export interface ReviewCorpus {
  /** documents × terms, of the cleaned text and the attached files. */
  counts: SparseMatrix;
  /** documents × spellings, of the title and of the start of the text, both as received. */
  titles: SparseMatrix;
  openings: SparseMatrix;
  citations: SparseMatrix;
  /** People, threads, families and shared files × documents. */
  incidence: SparseMatrix;
  /** For each row of `incidence`, negative where it is no person. */
  people: Int32Array;
  /** NaN where unknown. */
  dates: Float64Array;
}

export interface View {
  matrix: SparseMatrix;
  weight: number;
}

/** What the ranker reads. It depends on no judgement, so one serves every tag and every refit. */
export interface ReviewFeatures {
  views: View[];
  /** documents × terms: the view that a query is matched with. */
  words: SparseMatrix;
  idf: Float32Array;
  /** For each document, from 0 for an empty one to 1 for one of a few sentences. */
  substance: Float32Array;
}

const WEIGHTS = {
  words: 1,
  titles: 0.5,
  openings: 1.5,
  ties: 0.4,
  periods: 0.25,
  subjects: 0.2,
  context: 0.7,
};
/** So few leading directions of the words tell only broad subjects apart. */
const SUBJECTS = 16;
const HOPS = 3;
/** Beside a thread or a citation, a shared person says little about what a document is about. */
const PERSON_LINK = 0.3;
/** The dated documents are cut into this many periods of equal size, several times over with shifted bounds. */
const PERIODS = { count: 3, shifts: 8 };
const FULL_WORDS = 15;

export function buildReviewFeatures(corpus: ReviewCorpus): ReviewFeatures {
  const idf = inverseDocumentFrequencies(corpus.counts);
  const words = tfidf(corpus.counts, idf);
  const vectors = documentVectors(words);
  const views = [
    { matrix: words, weight: WEIGHTS.words },
    { matrix: receivedView(corpus.titles), weight: WEIGHTS.titles },
    { matrix: receivedView(corpus.openings), weight: WEIGHTS.openings },
    { matrix: tfidf(shared(transpose(corpus.incidence))), weight: WEIGHTS.ties },
    { matrix: periodsOf(corpus.dates), weight: WEIGHTS.periods },
    { matrix: asView(leadingColumns(vectors, SUBJECTS)), weight: WEIGHTS.subjects },
    { matrix: asView(sumOverLinks(unitDenseRows(vectors), corpus)), weight: WEIGHTS.context },
  ];
  return { views, words, idf, substance: substanceOf(corpus.counts) };
}

/** A column that one document has says nothing about another. */
function shared(matrix: SparseMatrix): SparseMatrix {
  const found = columnCounts(matrix);
  return filterEntries(matrix, (_value, _row, column) => found[column] > 1);
}

/** Common words keep some weight here, since a tag or a footer that marks half the corpus may be what is sought. */
function receivedView(counts: SparseMatrix): SparseMatrix {
  const idf = inverseDocumentFrequencies(counts).map((rarity) => 1 + rarity);
  return tfidf(shared(counts), idf);
}

/** Latent semantic analysis, centred. A document without words stays at zero. */
function documentVectors(words: SparseMatrix): DenseMatrix {
  if (words.indices.length === 0) return zeros(words.rows, SUBJECTS);
  const { vectors, centre } = learnWordVectors(words, createRandom(0));
  const documents = multiply(words, vectors);
  for (let row = 0; row < words.rows; row++)
    if (words.offsets[row + 1] > words.offsets[row]) addScaled(rowOf(documents, row), centre, -1);
  return documents;
}

function leadingColumns(matrix: DenseMatrix, count: number): DenseMatrix {
  const leading = zeros(matrix.rows, count);
  for (let row = 0; row < matrix.rows; row++) rowOf(leading, row).set(rowOf(matrix, row).subarray(0, count));
  return leading;
}

function sumOverLinks(vectors: DenseMatrix, { citations, incidence, people }: ReviewCorpus): DenseMatrix {
  const mean = neighbourMean({
    neighbours: neighboursFrom(citations, 'both'),
    hyperedges: mapEntries(incidence, (weight, tie) => (people[tie] < 0 ? weight : PERSON_LINK * weight)),
  });
  const sum = zeros(vectors.rows, vectors.columns);
  for (let hop = 0, reached = vectors; hop < HOPS; hop++) {
    reached = applyMean(mean, reached);
    addScaled(sum.values, reached.values, 1);
  }
  return sum;
}

function asView(matrix: DenseMatrix): SparseMatrix {
  const { rows, columns, values } = unitDenseRows(matrix);
  const offsets = new Int32Array(rows + 1).map((_, row) => row * columns);
  return {
    rows,
    columns,
    offsets,
    indices: new Int32Array(values.length).map((_, at) => at % columns),
    values,
  };
}

/** The nearer two documents are in time, the more periods they share. */
function periodsOf(dates: Float64Array): SparseMatrix {
  const { count, shifts } = PERIODS;
  const known = dates.filter((date) => !Number.isNaN(date)).sort();
  const places = new Map(Array.from(known, (date, at) => [date, (count * at) / known.length]));
  const periods = new SparseBuilder();
  for (const date of dates) {
    const place = places.get(date);
    for (let shift = 0; place !== undefined && shift < shifts; shift++)
      periods.add(shift * (count + 1) + Math.floor(place + shift / shifts), shifts ** -0.5);
    periods.endRow();
  }
  return periods.build(shifts * (count + 1));
}

/** In a corpus of titles alone, a short document is an ordinary one. */
function substanceOf(counts: SparseMatrix): Float32Array {
  const lengths = rowSums(counts);
  const full = Math.max(1, Math.min(FULL_WORDS, median(lengths)));
  return Float32Array.from(lengths, (length) => Math.min(1, length / full));
}
