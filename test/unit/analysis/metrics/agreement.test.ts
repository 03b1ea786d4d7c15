import { expect, test } from 'vitest';
import {
  averageF1,
  bestMatches,
  normalisedMutualInformation,
} from '../../../../app/analysis/metrics/agreement.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';

const groups = (digits: string) => Int32Array.from(digits, (digit) => (digit === '-' ? -1 : Number(digit)));

test('the same groups under other numbers agree in full', () => {
  expect(averageF1(groups('001122'), groups('220011'))).toBeCloseTo(1, 12);
  expect(normalisedMutualInformation(groups('001122'), groups('220011'))).toBeCloseTo(1, 12);
});

test('scores match a case worked out on paper', () => {
  const [first, second] = [groups('000111'), groups('001122')];
  expect(averageF1(first, second)).toBeCloseTo((0.8 + (0.8 + 0.4 + 0.8) / 3) / 2, 12);
  expect(normalisedMutualInformation(first, second)).toBeCloseTo(((4 / 3) * Math.log(2)) / Math.log(6), 12);
});

test('one group for everything does well on F1 and has no information', () => {
  expect(averageF1(groups('0000'), groups('0011'))).toBeCloseTo(2 / 3, 12);
  expect(normalisedMutualInformation(groups('0000'), groups('0011'))).toBe(0);
});

test('an item without a group counts against its class, and an empty group counts for nothing', () => {
  expect([...bestMatches(groups('0022'), groups('0-11'))]).toEqual([2 / 3, NaN, 1]);
  expect(averageF1(groups('0022'), groups('0-11'))).toBeCloseTo(5 / 6, 12);
});

test('classes may overlap', () => {
  const overlapping = fromEntries(4, 2, [0, 1, 1, 2, 3], [0, 0, 1, 1, 1]);
  expect(averageF1(groups('0011'), overlapping)).toBeCloseTo(0.9, 12);
});
