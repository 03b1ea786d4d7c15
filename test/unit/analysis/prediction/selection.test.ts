import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseBlend } from '../../../../app/analysis/prediction/blend.ts';
import { allNodes, type Targets } from '../../../../app/analysis/prediction/examples.ts';
import { minimise } from '../../../../app/analysis/prediction/lbfgs.ts';
import { softmax } from '../../../../app/analysis/prediction/loss.ts';
import { scoresOf } from '../../../../app/analysis/prediction/scores.ts';
import { seriesWindows } from '../../../../app/analysis/prediction/series.ts';
import { protocolSplit, validationSplit } from '../../../../app/analysis/prediction/splits.ts';
import { leadingSubspace } from '../../../../app/analysis/prediction/subspace.ts';
import { errorSizes, numberPredictions } from '../../../../app/analysis/prediction/node-predictions.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { columnOf, dot, fromColumns, zeros } from '../../../../app/numeric/dense.ts';
import { createRandom, randomNormal } from '../../../../app/numeric/random.ts';
import { emptySparse, fromEntries } from '../../../../app/numeric/sparse.ts';
import { largestDifference, randomMatrix } from './toy.ts';

const classes = (values: ArrayLike<number>, classCount = 2): Targets => ({
  kind: 'classes',
  values: Float32Array.from(values),
  classCount,
});
const numbers = (values: Float32Array, scale = 1) => ({
  kind: 'numbers' as const,
  values,
  offsets: new Float64Array(values.length),
  scales: new Float64Array(values.length).fill(scale),
});

test('no group straddles a split, every labelled node has one part, and every class is trained on', () => {
  const node = fc.record({ label: fc.constantFrom(0, 0, 0, 1, 1, 2, NaN), group: fc.nat(150) });
  fc.assert(
    fc.property(fc.array(node, { minLength: 60, maxLength: 200 }), fc.nat(), (drawn, seed) => {
      const nodes = [...drawn, { label: 3, group: 151 }];
      const split = protocolSplit(
        classes(
          nodes.map(({ label }) => label),
          4,
        ),
        Int32Array.from(nodes, ({ group }) => group),
        0.1,
        createRandom(seed),
      );
      const parts = Object.values(split).map((part) => [...part].map((at) => nodes[at]));
      const labelled = nodes.filter(({ label }) => !Number.isNaN(label));
      const distinct = (some, key) => new Set(some.map((one) => one[key])).size;
      expect(parts.flat()).toHaveLength(labelled.length);
      expect(parts.reduce((sum, part) => sum + distinct(part, 'group'), 0)).toBe(distinct(labelled, 'group'));
      expect(distinct(parts[0], 'label')).toBe(distinct(labelled, 'label'));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("the paper's protocol tests on the same 30% whatever the training share", () => {
  const [few, many] = [0.1, 0.7].map((share) =>
    protocolSplit(classes(allNodes(1000).map((node) => node % 2)), allNodes(1000), share, createRandom(4)),
  );
  expect([few.test.length, few.training.length, few.validation.length, many.training.length]).toEqual([
    300, 70, 630, 490,
  ]);
  expect(many.test).toEqual(few.test);
});

test('labels that are all in one thread cannot be validated', () => {
  expect(() => validationSplit(classes([0, 1, 0, 1, 0, 1]), new Int32Array(6), createRandom(0))).toThrow(
    'different threads',
  );
});

test('F1 and MSE match a count by hand', () => {
  const logits = fromColumns(4, [
    [1, 1, 0, 0],
    [0, 0, 1, 1],
    [0, 0, 0, 0],
  ]);
  expect(scoresOf(logits, classes([0, 0, 0, 1], 3))).toEqual({ microF1: 0.75, macroF1: (0.8 + 2 / 3) / 2 });
  expect(scoresOf(fromColumns(2, [[1, 3]]), numbers(Float32Array.of(0, 0), 10))).toEqual({ mse: 500 });
});

test('calibration undoes overconfidence, a useless member is dropped, and two halves are blended', () => {
  const random = createRandom(0);
  const [first, second, noise] = [0, 1, 2].map(() => randomMatrix(4000, 2, random));
  const truth = { ...first, values: first.values.map((value, at) => 2 * (value + second.values[at])) };
  const targets = classes(columnOf(softmax(truth), 1).map((chance) => Number(random() < chance)));
  expect(chooseBlend([{ ...truth, values: truth.values.map((value) => 4 * value) }], targets)[0]).toBeCloseTo(
    0.25,
    1,
  );
  const weights = chooseBlend([first, second, noise], targets);
  expect(largestDifference(weights, [2, 2, 0])).toBeLessThan(0.2);
  expect(weights[2]).toBe(0);
});

test('numbers are blended for the error in their own units, where large series outweigh small ones', () => {
  const targets = {
    ...numbers(new Float32Array(400)),
    scales: Float64Array.from(allNodes(400), (node) => (node < 100 ? 30 : 1)),
  };
  const wrongOn = (isWrong) => fromColumns(400, [Array.from(allNodes(400), (node) => Number(isWrong(node)))]);
  expect(
    chooseBlend([wrongOn((node) => node < 100), wrongOn((node) => node >= 100)], targets)[1],
  ).toBeGreaterThan(0.9);
});

test('nine in ten new values fall in their interval, and two in three within the tolerance', () => {
  const random = createRandom(0);
  const [validation, later] = [0, 1].map(() =>
    numbers(
      new Float32Array(2000).map(() => randomNormal(random)),
      5,
    ),
  );
  const errors = errorSizes(zeros(2000, 1), validation);
  const { margins, confidence } = numberPredictions(zeros(2000, 1), later, errors);
  const shareWithin = (bound: number) =>
    later.values.filter((value) => 5 * Math.abs(value) <= bound).length / 2000;
  expect(
    largestDifference([shareWithin(margins[0]), shareWithin(errors.tolerance)], [0.9, confidence[0]]),
  ).toBeLessThan(0.03);
  expect(confidence[0]).toBeCloseTo(0.68, 1);
});

test('a window of a series holds nothing of its target or of later steps', () => {
  const graph = { neighbours: emptySparse(1, 1), hyperedges: emptySparse(0, 1) };
  const [calm, wild] = [
    [9, 10],
    [500, -40],
  ].map((end) => seriesWindows([Float64Array.of(3, 5, 8, ...end)], graph, [2], 1));
  expect(wild.nodes.sequences(allNodes(1))).toEqual(calm.nodes.sequences(allNodes(1)));
  expect(wild.nodes.features).toEqual(calm.nodes.features);
  expect(wild.targets.offsets[0] + wild.targets.scales[0] * wild.targets.values[0]).toBeCloseTo(500, 3);
});

test("L-BFGS finds the bottom of Rosenbrock's valley", () => {
  const point = Float32Array.of(-1.2, 1);
  const valley = ([x, y]: Float32Array, gradient: Float32Array) => {
    gradient.set([-2 * (1 - x) - 400 * x * (y - x * x), 200 * (y - x * x)]);
    return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
  };
  complete(minimise(valley, point, { stage: '', iterations: 1000, tolerance: 0 }));
  expect(largestDifference(point, [1, 1])).toBeLessThan(1e-2);
});

test('the leading subspace is orthonormal, finds the strong directions, and is zero past the rank', () => {
  const matrix = fromEntries(3, 6, [0, 1, 2], [4, 1, 2], [9, 7, 0.5]);
  const [first, second] = [0, 1].map((column) =>
    columnOf(leadingSubspace(matrix, 2, createRandom(0)), column),
  );
  expect(
    largestDifference(
      [dot(first, first), dot(first, second), first[4] ** 2 + second[4] ** 2, first[1] ** 2 + second[1] ** 2],
      [1, 0, 1, 1],
    ),
  ).toBeLessThan(1e-4);
  const { values } = leadingSubspace(fromEntries(2, 6, [0, 1], [4, 1]), 5, createRandom(0));
  expect(dot(values, values)).toBeCloseTo(2, 3);
});

test('a shy model that is always right beats a bold one that often is not', () => {
  const outputs = (leads: number[]) => ({
    rows: 3,
    columns: 2,
    values: Float32Array.from(leads.flatMap((lead) => [lead, 0])),
  });
  const targets = { kind: 'classes' as const, classCount: 2, values: new Float32Array(3) };
  expect(chooseBlend([outputs([0.001, 0.001, 0.001]), outputs([9, -0.1, -0.1])], targets)).toEqual([
    expect.any(Number),
    0,
  ]);
});
