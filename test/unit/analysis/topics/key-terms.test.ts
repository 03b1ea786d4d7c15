import { expect, test } from 'vitest';
import { complete } from '../../../../app/analysis/steps.ts';
import { tieByKeyTerms } from '../../../../app/analysis/topics/key-terms.ts';
import { emptySparse, fromEntries, unitRows } from '../../../../app/numeric/sparse.ts';

test('of two terms that weigh the same in a text, the one that is prominent elsewhere ties more strongly', () => {
  // Text 0 shares term 0 with text 1, and term 1 with text 2. Term 0 dominates text 3, and term 1 is slight in text 4.
  const weights = [
    [1, 1, 0, 0, 0, 0],
    [1, 0, 1, 0, 0, 0],
    [0, 1, 0, 1, 0, 0],
    [9, 0, 0, 0, 1, 0],
    [0, 1, 0, 0, 0, 9],
  ];
  const cells = weights.flatMap((row, text) =>
    row.flatMap((weight, term) => (weight ? [[text, term, weight]] : [])),
  );
  const [rows, columns, values] = [0, 1, 2].map((at) => cells.map((cell) => cell[at]));
  const texts = unitRows(fromEntries(5, 6, rows, columns, values));
  const { ties } = complete(
    tieByKeyTerms({ threads: Int32Array.of(0, 1, 2, 3, 4), texts, ties: emptySparse(5, 5) }),
  );
  expect([...ties.indices.subarray(0, 2)]).toEqual([1, 2]);
  expect(ties.values[0]).toBeGreaterThan(1.1 * ties.values[1]);
});
