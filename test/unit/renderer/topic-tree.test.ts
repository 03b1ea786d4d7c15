import { expect, test } from 'vitest';
import type { Topic } from '../../../app/protocol/topics.ts';
import { visibleRows } from '../../../renderer/topics/tree.ts';

test('clusters are listed by count, but bulk mail last', () => {
  const topics = [5, 20, 90].map((count, at) => ({ id: at + 1, parent: null, count }) as Topic);
  const listed = (bulk?: number) => visibleRows(topics, null, () => false, bulk).map(({ topic }) => topic.id);
  expect([listed(), listed(3)]).toEqual([
    [3, 2, 1],
    [2, 1, 3],
  ]);
});
