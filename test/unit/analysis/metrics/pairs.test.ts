import { expect, test } from 'vitest';
import { pairScores } from '../../../../app/analysis/metrics/pairs.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';

/** Each item has a class that follows its cluster, and one drawn from `others`. */
function compare(items: number, others: number) {
  const random = createRandom(items);
  const clusters = Int32Array.from({ length: items }, () => randomInteger(random, 5) - 1);
  const classes = [...clusters].map((cluster) => [(cluster + 1) % 3, randomInteger(random, others)]);
  let [together, alike, both] = [0, 0, 0];
  for (let first = 0; first < items; first++) {
    for (let second = 0; second < first; second++) {
      const isTogether = clusters[first] >= 0 && clusters[first] === clusters[second];
      const isAlike = classes[first].some((one) => classes[second].includes(one));
      together += Number(isTogether);
      alike += Number(isAlike);
      both += Number(isTogether && isAlike);
    }
  }
  const rows = classes.flatMap((_, item) => [item, item]);
  return {
    found: pairScores(clusters, fromEntries(items, others, rows, classes.flat())),
    exact: { precision: both / together, recall: both / alike, f1: (2 * both) / (together + alike) },
  };
}

test('pair scores equal a count of all pairs, with overlapping classes and unassigned items', () => {
  const { found, exact } = compare(90, 6);
  expect(found).toEqual(exact);
});

test('with too many combinations of classes, a sample comes close', () => {
  const { found, exact } = compare(2600, 50_000);
  expect(found.recall).not.toBe(exact.recall);
  expect(Math.abs(found.f1 - exact.f1)).toBeLessThan(0.02);
});
