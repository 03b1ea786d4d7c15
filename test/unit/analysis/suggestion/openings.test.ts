import { expect, test } from 'vitest';
import { contextComparer } from '../../../../app/analysis/suggestion/graph.ts';
import { indexView, packOpenings, unpackOpenings } from '../../../../app/analysis/suggestion/openings.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';

const openings = [[1, 2, 3], [3, 2, 1], [], [7, 8]].map((stems) => Int32Array.from(stems));

test('phrases tell apart texts that have the same words in another order', () => {
  const cosines = (view) => [...indexView(openings, view).cosinesWith(openings[0])].map(Math.round);
  expect([cosines('gist'), cosines('phrases')]).toEqual([
    [1, 1, 0, 0],
    [1, 0, 0, 0],
  ]);
});

test('openings come back as they were stored', () => {
  const { stems, ends } = packOpenings(openings);
  expect(unpackOpenings(stems, ends)).toEqual(openings);
});

test('a context is the sum of a document and those that it is linked to', () => {
  // Document 0 is linked to 1 and 2, so its context is (2, 1). The text is (1, 0).
  const text = fromEntries(3, 2, [0, 1, 2], [1, 0, 0]);
  const cosines = contextComparer(text, fromEntries(3, 3, [0, 0], [1, 2]))(Float32Array.of(0, 1, 1));
  expect([...cosines]).toEqual([expect.closeTo(2 / Math.sqrt(5)), 1, 1]);
});
