import { expect, test } from 'vitest';
import { holdOut } from '../../../../app/analysis/suggestion/hold-out.ts';
import { buildTfidfIndex } from '../../../../app/analysis/suggestion/tfidf-index.ts';
import { emptySparse, fromEntries } from '../../../../app/numeric/sparse.ts';

test('nothing of a held document stays behind, and links within its family are not asked for', () => {
  // Document 1 alone has term 2. It cites 0 and its relative 3, and is cited by 2, which also cites 0.
  const tfidfIndex = buildTfidfIndex({
    counts: fromEntries(4, 3, [0, 1, 1, 2, 3], [0, 0, 2, 1, 1]),
    citations: fromEntries(4, 4, [1, 1, 2, 2], [0, 3, 1, 0]),
    groups: Int32Array.of(0, 1, 2, 1),
    dates: new Float64Array(4),
  });
  const { rest, texts, openings, answers, relatives } = holdOut(
    { tfidfIndex, incidence: emptySparse(0, 4), openings: [0, 1, 2, 3].map((row) => Int32Array.of(row)) },
    Int32Array.of(1),
  );
  expect([...rest.tfidfIndex.idf]).toEqual([Math.log(3), Math.log(3 / 2), 0].map(Math.fround));
  expect([...rest.tfidfIndex.links.indices]).toEqual([1, 0]);
  expect([...texts.values]).toEqual([1, 0]);
  expect([answers.citations, answers.citers, answers.links].map(({ indices }) => [...indices])).toEqual([
    [0],
    [1],
    [0, 1],
  ]);
  expect([rest.openings.join(), openings.join()]).toEqual(['0,2,3', '1']);
  expect(relatives(0)).toEqual([2]);
});
