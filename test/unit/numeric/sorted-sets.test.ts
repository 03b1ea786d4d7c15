import { expect, test } from 'vitest';
import { sortByKey } from '../../../app/numeric/radix-sort.ts';
import { createRandom, randomInteger } from '../../../app/numeric/random.ts';
import {
  difference,
  intersection,
  positionIn,
  toSortedSet,
  union,
} from '../../../app/numeric/sorted-sets.ts';

const random = createRandom(1);
const draw = (bound: number) =>
  Array.from({ length: randomInteger(random, 1 + randomInteger(random, 200)) }, () =>
    randomInteger(random, bound),
  );
const sorted = (set: Set<number>) => Int32Array.from(set).sort();

test.each([5, 300, 100_000])('sorted sets of ids below %i agree with Set', (bound) => {
  for (let round = 0; round < 50; round++) {
    const lists = [draw(bound), draw(bound)];
    lists[1].push(...lists[0].slice(0, 3));
    const [one, other] = lists.map((list) => new Set(list));
    const [first, second] = lists.map(toSortedSet);
    expect(first).toEqual(sorted(one));
    expect(union(lists)).toEqual(sorted(one.union(other)));
    expect(intersection(first, second)).toEqual(sorted(one.intersection(other)));
    expect(difference(first, second)).toEqual(sorted(one.difference(other)));
    expect(second.map((id) => positionIn(first, id))).toEqual(second.map((id) => first.indexOf(id)));
  }
});

test.each([false, true])(
  'sorting by key is stable and puts missing keys last (descending: %s)',
  (descending) => {
    const special = [NaN, 0, -0, 1, -1, 1e12, 1e12 + 1, -1e12, -1e12 - 1];
    const keys = Array.from({ length: 500 }, () => special[randomInteger(random, 18)] ?? random() - 0.5);
    const ids = Array.from({ length: 510 }, (_, id) => id);
    const rank = (id: number) => (Number.isNaN(keys[id] ?? NaN) ? 1e300 : descending ? -keys[id] : keys[id]);
    expect([...sortByKey(Int32Array.from(ids), keys, { descending })]).toEqual(
      ids.toSorted((a, b) => rank(a) - rank(b)),
    );
  },
);
