import { expect, test } from 'vitest';
import { convexHull, insidePolygon } from '../../../app/drawing/geometry.ts';

const points = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));

test('a hull runs clockwise on a screen, which puts its padding outside', () => {
  const hull = convexHull(points([0, 4], [1, 1], [4, 0], [2, 0], [0, 0], [4, 4]));
  const start = hull.findIndex(({ x, y }) => x + y === 0);
  expect([...hull.slice(start), ...hull.slice(0, start)]).toEqual(points([0, 0], [4, 0], [4, 4], [0, 4]));
  expect(convexHull(points([1, 2]))).toEqual(points([1, 2]));
  expect(convexHull(points([0, 0], [1, 1], [2, 2]))).toHaveLength(2);
});

test('a loop that crosses itself holds both of its halves', () => {
  const isInside = insidePolygon(points([0, 0], [4, 4], [4, 0], [0, 4]));
  expect(points([1, 2], [3, 2], [2, 1], [5, 2]).map(isInside)).toEqual([true, true, false, false]);
  expect(insidePolygon([])({ x: 0, y: 0 })).toBe(false);
});
