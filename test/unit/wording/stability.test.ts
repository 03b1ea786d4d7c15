import { expect, test } from 'vitest';
import { describeStability } from '../../../app/wording/stability.ts';

test('the verdict goes by the percentage that is shown', () => {
  expect([0.494, 0.496, 0.59, 0.746, null].map(describeStability)).toEqual([
    'Unstable: other starts agree 49%',
    'Fairly stable: other starts agree 50%',
    'Fairly stable: other starts agree 59%',
    'Stable: other starts agree 75%',
    '',
  ]);
});
