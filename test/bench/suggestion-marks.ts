import { scoreRetrieval } from '../../app/analysis/metrics/retrieval.ts';
import { complete } from '../../app/analysis/steps.ts';
import { makeQuery } from '../../app/analysis/suggestion/features.ts';
import type { Marks } from '../../app/analysis/suggestion/feedback.ts';
import { type FactorInput, holdOut } from '../../app/analysis/suggestion/hold-out.ts';
import { buildRanker, learn } from '../../app/analysis/suggestion/learn.ts';
import { createScorer, placeTexts } from '../../app/analysis/suggestion/methods.ts';
import { vectorAt } from '../../app/analysis/suggestion/vectors.ts';
import { createRandom, sampleIndices } from '../../app/numeric/random.ts';
import { topIndices } from '../../app/numeric/ranking.ts';

const MARKED = 10;

/** Recall@10 among the unmarked, without and with the marks. None where the first ten hold all right documents. */
export function recallAfterMarks(score: (marks?: Marks) => Float32Array, right: Int32Array): number[][] {
  const unmarked = score();
  const seen = topIndices(unmarked, MARKED);
  const left = right.filter((row) => !seen.includes(row));
  if (left.length === 0) return [];
  const marked = score({
    relevant: seen.filter((row) => right.includes(row)),
    irrelevant: seen.filter((row) => !right.includes(row)),
  });
  for (const row of seen) unmarked[row] = marked[row] = -Infinity;
  return [[unmarked, marked].map((scores) => scoreRetrieval(scores, left).recall)];
}

/** Hides what the back-test hides, and marks each hidden text's first suggestions by its real citations. */
export function simulateMarks(factorInput: FactorInput, seed: number): number[][] {
  const { rows } = factorInput.tfidfIndex.text;
  const split = holdOut(factorInput, sampleIndices(rows, Math.ceil(rows / 10), createRandom(seed)));
  const { tfidfIndex } = split.rest;
  const ranker = buildRanker(complete(learn(split.rest, 'joint', seed)));
  const placement = complete(placeTexts(tfidfIndex, 'blend', ranker, split.texts));
  const score = createScorer(tfidfIndex, placement, { method: 'blend', compare: 'cosine' });
  return split.openings.flatMap((opening, row) => {
    const [text, h, right] = [split.texts, placement.H, split.answers.links].map((of) => vectorAt(of, row));
    const query = makeQuery(tfidfIndex, text, h, split.relatives(row), opening);
    return recallAfterMarks((marks) => score(query, marks), right.indices);
  });
}
