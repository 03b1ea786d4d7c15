import { expect, test } from 'vitest';
import { complete } from '../../../../app/analysis/steps.ts';
import { blend, fitWeights, FIXED_WEIGHTS, makeExample } from '../../../../app/analysis/suggestion/blend.ts';
import { FEATURES, type FeatureValues } from '../../../../app/analysis/suggestion/features.ts';
import { total } from '../../../../app/numeric/dense.ts';
import { createRandom } from '../../../../app/numeric/random.ts';

const NAMES = Object.keys(FEATURES);

function randomEvidence(random: () => number) {
  const feature = (name: string) => new Float32Array(1000).map(() => (name === 'words' ? 0.3 : 1) * random());
  return Object.fromEntries(NAMES.map((name) => [name, feature(name)])) as FeatureValues;
}

test('the weights that drew the links are found again from samples of the documents', () => {
  const random = createRandom(0);
  const planted = Float32Array.from(
    NAMES,
    (name) => ({ timesCited: 3, subject: -2, faintWords: 1 })[name] ?? 0,
  );
  const examples = Array.from({ length: 300 }, () => {
    const evidence = randomEvidence(random);
    const chances = blend(evidence, [planted], []);
    const draw = (left: number) =>
      Math.max(
        0,
        chances.findIndex((chance) => (left -= chance) <= 0),
      );
    const right = new Set(Array.from({ length: 6 }, () => draw(random())));
    return makeExample(evidence, Int32Array.from(right), [], random);
  });
  const found = complete(fitWeights(examples));
  for (const name of ['timesCited', 'subject', 'faintWords', 'wordsOfLinked']) {
    const feature = NAMES.indexOf(name);
    expect(Math.abs(found[feature] - planted[feature]), name).toBeLessThan(0.4);
  }
});

test('with nothing to learn from, the weights stay as they start', () => {
  expect(complete(fitWeights([]))).toEqual(FIXED_WEIGHTS.citations);
});

test('scores add up to 1 without those left out, and a copy comes first whatever the weights', () => {
  const evidence = randomEvidence(createRandom(1));
  evidence.words[7] = 1;
  const scores = blend(evidence, [FIXED_WEIGHTS.citations.map((weight) => -weight)], [3]);
  expect(total(scores)).toBeCloseTo(1, 4);
  expect([scores[3], scores.indexOf(Math.max(...scores))]).toEqual([0, 7]);
});
