import { expect, test } from 'vitest';
import { complete } from '../../../../app/analysis/steps.ts';
import { blend, fitWeights, FIXED_WEIGHTS, makeExample } from '../../../../app/analysis/suggestion/blend.ts';
import { type FeatureValues, PRIOR } from '../../../../app/analysis/suggestion/features.ts';
import { total } from '../../../../app/numeric/dense.ts';
import { createRandom } from '../../../../app/numeric/random.ts';

const NAMES = [...Object.keys(PRIOR), 'timesCited'];

function randomEvidence(random: () => number) {
  const feature = (name: string) => new Float32Array(1000).map(() => (name === 'words' ? 0.3 : 1) * random());
  return Object.fromEntries(NAMES.map((name) => [name, feature(name)])) as FeatureValues;
}

test('the weights that drew the links are found again, with the likelier direction', () => {
  const random = createRandom(0);
  const planted = Float32Array.from(
    [...NAMES, 'constant'],
    (name) => ({ timesCited: 3, subject: -2 })[name] ?? 0,
  );
  const examples = Array.from({ length: 400 }, () => {
    const evidence = randomEvidence(random);
    const chances = blend(evidence, { citations: planted, citers: planted }, []);
    const draw = (left: number) =>
      Math.max(
        0,
        chances.findIndex((chance) => (left -= chance) <= 0),
      );
    const right = Int32Array.from(new Set(Array.from({ length: 8 }, () => draw(random()))));
    return makeExample(evidence, { citations: right.subarray(2), citers: right.subarray(0, 2) }, [], random);
  });
  const { citations, citers } = complete(fitWeights(examples));
  for (const name of ['timesCited', 'subject', 'oneLinkAway']) {
    const feature = NAMES.indexOf(name);
    expect(Math.abs(citations[feature] - planted[feature]), name).toBeLessThan(0.5);
  }
  const atMiddle = (weights) =>
    total(weights.map((weight, at) => weight * ([0.15][at] ?? 0.5))) + weights.at(-1) / 2;
  expect(Math.abs(atMiddle(citations) - atMiddle(citers) - Math.log(3))).toBeLessThan(0.4);
});

test('with nothing to learn from, the weights stay as they start', () => {
  expect(complete(fitWeights([]))).toEqual(FIXED_WEIGHTS);
});

test('scores add up to 1 without those left out, and a copy comes first whatever the weights', () => {
  const evidence = randomEvidence(createRandom(1));
  evidence.words[7] = 1;
  const contrary = FIXED_WEIGHTS.citations.map((weight) => -weight);
  const scores = blend(evidence, { citations: contrary, citers: contrary }, [3]);
  expect(total(scores)).toBeCloseTo(1, 4);
  expect([scores[3], scores.indexOf(Math.max(...scores))]).toEqual([0, 7]);
});
