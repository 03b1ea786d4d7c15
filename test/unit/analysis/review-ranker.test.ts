import { expect, test } from 'vitest';
import { buildReviewFeatures, type ReviewCorpus } from '../../../app/analysis/review/features.ts';
import { fitLogOdds } from '../../../app/analysis/review/logistic.ts';
import { ReviewRanker } from '../../../app/analysis/review/ranker.ts';
import { simulateReview } from '../../../app/analysis/review/simulation.ts';
import { complete } from '../../../app/analysis/steps.ts';
import { createRandom, randomInteger } from '../../../app/numeric/random.ts';
import { topIndices } from '../../../app/numeric/ranking.ts';
import { emptySparse, fromEntries } from '../../../app/numeric/sparse.ts';

const [COUNT, SUBJECTS, WORDS] = [60, 3, 30];

function bags(rows: number[][], columns: number) {
  return fromEntries(
    rows.length,
    columns,
    rows.flatMap((entries, row) => entries.map(() => row)),
    rows.flat(),
  );
}

/** Document n is on subject n mod 3, unless `own` gives its words. */
function rankerOf({ own = {}, ...rest }: Partial<ReviewCorpus> & { own?: Record<number, number[]> } = {}) {
  const random = createRandom(0);
  const texts = Array.from({ length: COUNT }, (_, row) =>
    Array.from({ length: 20 }, () => (row % SUBJECTS) * WORDS + randomInteger(random, WORDS)),
  );
  const features = buildReviewFeatures({
    counts: bags(Object.assign(texts, own), SUBJECTS * WORDS),
    titles: emptySparse(COUNT, 0),
    openings: emptySparse(COUNT, 0),
    citations: emptySparse(COUNT, COUNT),
    incidence: emptySparse(0, COUNT),
    people: new Int32Array(),
    dates: new Float64Array(COUNT).fill(NaN),
    ...rest,
  });
  return new ReviewRanker(features, 0);
}

const subjectsOfBest = (scores: Float32Array) => new Set(topIndices(scores, 19).map((row) => row % SUBJECTS));

test('one example, or a query alone, puts its subject first, and judgements overrule the query', () => {
  const ranker = rankerOf();
  const queryTerms = bags([[2 * WORDS]], SUBJECTS * WORDS);
  expect(subjectsOfBest(ranker.score({ positives: [1], negatives: [] }))).toEqual(new Set([1]));
  expect(subjectsOfBest(ranker.score({ positives: [], negatives: [], queryTerms }))).toEqual(new Set([2]));
  const judged = { positives: [0, 3, 6, 9, 12], negatives: [2, 5, 8, 11, 14] };
  expect(subjectsOfBest(ranker.score({ ...judged, queryTerms }))).toEqual(new Set([0]));
});

test.for([
  ['citation', { citations: fromEntries(COUNT, COUNT, [0], [1]) }],
  ['thread', { incidence: bags([[0, 1]], COUNT), people: Int32Array.of(-1) }],
  ['person', { incidence: bags([[0, 1]], COUNT), people: Int32Array.of(7) }],
] as const)('a shared %s lifts a document above the others of its subject', ([, links]) => {
  const scores = rankerOf(links).score({ positives: [0], negatives: [] });
  expect(topIndices(scores, COUNT).find((row) => row % SUBJECTS !== 0)).toBe(1);
});

test('a one-word reply waits for the full documents, though it has the thread and the word', () => {
  const ranker = rankerOf({ own: { 3: [0] }, incidence: bags([[0, 3]], COUNT), people: Int32Array.of(-1) });
  const queryTerms = bags([[0]], SUBJECTS * WORDS);
  for (const positives of [[0], []])
    expect(topIndices(ranker.score({ positives, negatives: [], queryTerms }), 10)).not.toContain(3);
  expect(topIndices(ranker.score({ positives: [0], negatives: [] }), 10)).not.toContain(3);
});

test('scores depend neither on the order of the judgements nor on earlier calls, and need no words', () => {
  const ranker = rankerOf();
  const scores = ranker.score({ positives: [0, 3], negatives: [1, 2] });
  ranker.score({ positives: [1], negatives: [0] });
  expect(ranker.score({ positives: [3, 0], negatives: [2, 1] })).toEqual(scores);
  const wordless = rankerOf({ counts: emptySparse(COUNT, 0) });
  expect(wordless.score({ positives: [0], negatives: [] }).every(Number.isFinite)).toBe(true);
});

test('the fit is that of logistic regression', () => {
  // With the intercept the example's square is 2, and 1.48155 solves z = 2 · 4 · σ(−z).
  const views = [{ matrix: bags([[0], [0], [1]], 2), weight: 1 }];
  const logOdds = fitLogOdds(views, [{ row: 0, sign: 1, cost: 4 }], new Float32Array(3), createRandom(0));
  expect([...logOdds]).toEqual([0, 1.48155, 1.48155 / 2].map((value) => expect.closeTo(value, 3)));
});

test('a simulation tells the ranker only of what was read', () => {
  const told: number[][] = [];
  const score = ({ positives, negatives }) => {
    told.push([...positives, ...negatives].sort());
    return Float32Array.of(6, 5, 4, 3, 2, 1);
  };
  const review = { pool: [0, 2, 3, 4, 5], relevant: new Set([2, 4, 5]), start: 4, recall: 0.6 };
  expect(complete(simulateReview({ score }, review))).toEqual([4, 0, 2]);
  expect(told).toEqual([[4], [0, 4]]);
});
