import { expect, test } from 'vitest';
import { ROC_RATES, scoreRetrieval } from '../../../../app/analysis/metrics/retrieval.ts';
import { createRandom, randomInteger, sampleIndices } from '../../../../app/numeric/random.ts';

test.for([1, 2, 3, 4, 5])(
  'AUC is the share of pairs in the right order, ties counting half (seed %i)',
  (seed) => {
    const random = createRandom(seed);
    const right = sampleIndices(80, 7, random);
    const scores = Float32Array.from({ length: 80 }, (_, row) =>
      row % 9 === 0 && !right.includes(row) ? -Infinity : randomInteger(random, 12),
    );
    const wrong = scores.filter((score, row) => score > -Infinity && !right.includes(row));
    const wins = [...right].flatMap((row) =>
      [...wrong].map((score) => (1 + Math.sign(scores[row] - score)) / 2),
    );
    const { auc, roc } = scoreRetrieval(scores, right);
    expect(auc).toBeCloseTo(wins.reduce((sum, win) => sum + win) / wins.length, 10);

    const area = roc.slice(1).map((y, at) => ((y + roc[at]) / 2) * (ROC_RATES[at + 1] - ROC_RATES[at]));
    expect(area.reduce((sum, part) => sum + part)).toBeCloseTo(auc, 2);
  },
);

test('recall counts the right documents among the first ten', () => {
  const scores = Float32Array.from({ length: 30 }, (_, row) => -row);
  expect(scoreRetrieval(scores, Int32Array.of(0, 9, 10, 29)).recall).toBe(0.5);
});
