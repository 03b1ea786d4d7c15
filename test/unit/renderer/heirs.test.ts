import { expect, test } from 'vitest';
import { followHeirs, heirOf, moveOn, withRun } from '../../../renderer/state/heirs.ts';

const first = { run: 1, heirs: {} };
// Run 2 merges clusters 1 and 2 and loses cluster 3. Run 3 renumbers the merged one.
const second = moveOn(
  first,
  2,
  [
    [1, 1],
    [2, 1],
  ],
  undefined,
);
const third = moveOn(second, 3, [[1, 4]], undefined);

test('a cluster is followed through several runs, and is itself again on the way back', () => {
  const back = moveOn(third, 2, [], second);
  const start = moveOn(back, 1, [[1, 1]], first);
  expect([first, second, third, back, start].map((shown) => heirOf({ run: 1, id: 2 }, shown))).toEqual([
    2, 1, 4, 1, 2,
  ]);
  expect(heirOf({ run: 1, id: 3 }, third)).toBeUndefined();
});

test('a condition follows its heirs, or else keeps its run without lending it to the others', () => {
  const follow = (filter) =>
    followHeirs(
      withRun(filter, () => 1),
      third,
    );
  expect(follow({ not: { clusters: [1, 2] } })).toEqual({ not: { clusters: [4] } });
  expect(follow({ query: 'pear', clusters: [3] })).toEqual({
    query: 'pear',
    all: [{ run: 1, clusters: [3] }],
  });
});

test('a topic keeps its run under any other, without lending it to the other conditions', () => {
  const filter = withRun({ topic: 7, tag: 'hot', not: { topic: 9 } }, () => 1);
  expect(followHeirs(filter, first)).toEqual({ topic: 7, tag: 'hot', not: { topic: 9 } });
  expect(followHeirs(filter, second)).toEqual({
    tag: 'hot',
    all: [{ not: { topic: 9, run: 1 } }, { topic: 7, run: 1 }],
  });
});
