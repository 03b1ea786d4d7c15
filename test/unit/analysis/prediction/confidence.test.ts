import { expect, test } from 'vitest';
import { fitCalibration } from '../../../../app/analysis/prediction/calibration.ts';
import { allNodes, type Targets } from '../../../../app/analysis/prediction/examples.ts';
import { applyLengths, fitLengths } from '../../../../app/analysis/prediction/lengths.ts';
import { classPredictions } from '../../../../app/analysis/prediction/node-predictions.ts';
import { chooseHeadStarts, withHeadStarts } from '../../../../app/analysis/prediction/rare-classes.ts';
import { countInBands } from '../../../../app/analysis/prediction/reliability.ts';
import { scoresOf } from '../../../../app/analysis/prediction/scores.ts';
import { fromColumns, rowArgmax } from '../../../../app/numeric/dense.ts';
import { createRandom, randomNormal } from '../../../../app/numeric/random.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';
import { describeReliability } from '../../../../app/wording/reliability.ts';

const classes = (values: ArrayLike<number>): Targets => ({
  kind: 'classes',
  values: Float32Array.from(values),
  classCount: 2,
});
const leading = (leads: number[]) => fromColumns(leads.length, [leads.map(() => 0), leads]);

/** Class 1 has the log-odds `centre` ± 1.5, which a model reports as `distort` of them. */
function simulate(seed: number, centre: number, distort = (odds: number) => odds) {
  const random = createRandom(seed);
  const odds = Array.from({ length: 4000 }, () => centre + 1.5 * randomNormal(random));
  const targets = classes(odds.map((one) => Number(random() < 1 / (1 + Math.exp(-one)))));
  return { logits: leading(odds.map(distort)), targets };
}

function report({ logits, targets }, decision?) {
  const reliability = countInBands(classPredictions(logits, decision), targets.values);
  return describeReliability([{ study: 'models', title: 'Default', share: 10, reliability }]);
}

test('a model whose boldest answers are too bold is reported, and calibration mends it on new examples', () => {
  const [validation, later] = [0, 1].map((seed) => simulate(seed, 0, (odds) => 2 * odds * Math.abs(odds)));
  expect(report(later).summary).toContain('too sure of itself');
  const { summary, lines } = report(later, {
    calibration: fitCalibration(validation.logits, validation.targets),
  });
  expect(summary).toContain('means about what it says');
  for (const [, , said, right] of lines) expect(Math.abs(parseInt(said) - parseInt(right))).toBeLessThan(5);
});

test('a head start finds more of a rare class, and leaves its confidence true', () => {
  const [validation, later] = [0, 1].map((seed) => simulate(seed, -3.5));
  const headStarts = chooseHeadStarts(validation.targets, validation.logits, validation.targets);
  const [plain, helped] = [undefined, headStarts].map((starts) =>
    scoresOf(withHeadStarts(later.logits, starts), later.targets),
  );
  expect(helped.macroF1).toBeGreaterThan(plain.macroF1 + 0.03);
  expect(helped.microF1).toBeGreaterThan(plain.microF1 - 0.025);
  expect(report(later, { headStarts }).summary).toContain('means about what it says');

  const close = classPredictions(leading([Math.log(0.45 / 0.55)]), { headStarts });
  expect([close.predicted[0], close.alternatives[0]]).toEqual([1, 0]);
  expect(close.confidence[0]).toBeCloseTo(0.45, 5);
});

test('no head start is given where it would cost many right answers', () => {
  const targets = classes([0, 0, 0, 0, 0, 0, 0, 1]);
  expect(chooseHeadStarts(targets, leading(new Array(8).fill(-0.01)), targets)).toBeUndefined();
});

test('the report pools the training shares, and does not judge by a handful', () => {
  const row = (count: number, right: number) => ({
    study: 'models' as const,
    title: 'SGC',
    share: count,
    reliability: [{ from: 0.75, to: 0.85, count, expected: 0.8 * count, right }],
  });
  expect(describeReliability([row(40, 40), row(60, 55)])).toMatchObject({
    summary: expect.stringMatching(
      /^Of 100 test predictions to which SGC gave about 80%, 95% were right.*more often/,
    ),
    lines: [['75–85%', '100', '80%', '95%']],
  });
  expect(describeReliability([row(5, 2)]).summary).toContain('too few');
  expect(describeReliability([{ study: 'models', title: 'Default', share: 10, mse: 1 }])).toBeUndefined();
});

test('a class of short documents is told from one of long documents by length alone', () => {
  const lengths = [2, 3, 60, 90, 1, 200];
  const rows = lengths.flatMap((length, row) => new Array(length).fill(row));
  const features = fromEntries(
    6,
    200,
    rows,
    lengths.flatMap((length) => [...allNodes(length)]),
  );
  const odds = fitLengths(features, classes([0, 0, 1, 1, NaN, NaN]), allNodes(4));
  expect([...rowArgmax(applyLengths(odds, features))]).toEqual([0, 0, 1, 1, 0, 1]);
});
