import { expect, it } from 'vitest';
import { chooseColumns } from '../../../../app/analysis/claims/columns.ts';
import { describeCombination } from '../../../../app/wording/claims.ts';

it('puts first the document that covers the most elements most closely', () => {
  const candidates = [
    { group: 1, scores: [1, 1, 0] },
    { group: 2, scores: [0.5, 0.5, 0.5] },
    { group: 3, scores: [0.9, 0.8, 0.5] },
  ];
  expect(chooseColumns(candidates).map(({ group }) => group)).toEqual([3, 2, 1]);
});

it('names a missing element so that it is not read as a count', () => {
  expect(describeCombination({ ids: ['EP1A1'], covered: [1, 2, 3], missing: [4] })).toBe(
    'EP1A1 alone covers 3 of 4 elements, and lacks element 4.',
  );
});
