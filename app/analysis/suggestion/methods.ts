import { selectDenseRows } from '../../numeric/dense.ts';
import { emptySparse, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Comparison, SuggestionMethod } from '../../protocol/suggestion.ts';
import type { Steps } from '../steps.ts';
import { blend } from './blend.ts';
import { putClosestFirst } from './closest.ts';
import { type FeatureValues, type Query, featureExtractor } from './features.ts';
import { applyMarks, type Marks } from './feedback.ts';
import type { Ranker } from './learn.ts';
import { countSharedWords, type TfidfIndex } from './tfidf-index.ts';
import { indexTopics, compareTopics, factorise, foldInto, widen, withoutLinks } from './topic-factors.ts';
import { sparseOf, stackRows } from './vectors.ts';

/** New texts among the subjects of the corpus. Methods that go by words alone have no ranker. */
interface Placement {
  ranker?: Ranker;
  /** texts × k */
  H: SparseMatrix;
}

interface Scoring {
  method: SuggestionMethod;
  compare: Comparison;
}

/** One score for each document, higher for a likelier link, and −∞ for the text's own family. */
type Scorer = (query: Query, marks?: Marks) => Float32Array;

/** Arranging one reads every link, which is too slow to do for each text. */
const extractors = new WeakMap<Ranker, (query: Query) => FeatureValues>();

export function* placeTexts(
  tfidfIndex: TfidfIndex,
  method: SuggestionMethod,
  ranker: Ranker | undefined,
  texts: SparseMatrix,
): Steps<Placement> {
  if (!ranker) return { H: emptySparse(texts.rows, 0) };
  if (method !== 'nmf2') return { ranker, H: foldInto(ranker.subjects, texts) };

  // NMF-2 factorises the corpus together with the new texts. It starts from NMF-1.
  const together = stackRows([tfidfIndex.text, texts], texts.columns);
  const rows = new Int32Array(together.rows).map((_, row) => row);
  const [old, added] = [rows.subarray(0, tfidfIndex.text.rows), rows.subarray(tfidfIndex.text.rows)];
  const factors = yield* factorise(withoutLinks(together), 0, widen(ranker.subjects.H, rows.length, old));
  const subjects = indexTopics({ ...factors, H: selectDenseRows(factors.H, old) });
  return { ranker: { ...ranker, subjects }, H: sparseOf(selectDenseRows(factors.H, added)) };
}

export function createScorer(
  tfidfIndex: TfidfIndex,
  { ranker }: Placement,
  { method, compare }: Scoring,
): Scorer {
  let score: (query: Query) => Float32Array;
  if (!ranker) {
    score = ({ text, cosines }) =>
      method === 'words' ? countSharedWords(tfidfIndex, text) : cosines.slice();
  } else if (method === 'blend') {
    const gather = extractors.get(ranker) ?? featureExtractor(tfidfIndex, ranker.subjects, ranker.openings);
    extractors.set(ranker, gather);
    score = (query) => blend(gather(query), ranker.weights, query.family);
  } else score = ({ h }) => compareTopics(ranker.subjects, h, compare);

  return (query, marks) => {
    const scores = score(query);
    if (marks) applyMarks(scores, tfidfIndex, marks);
    if (method === 'blend') putClosestFirst(scores, query.cosines, tfidfIndex.dates);
    for (const row of query.family) scores[row] = -Infinity;
    return scores;
  };
}
