import { expect, test } from 'vitest';
import { spansIn, toParts } from '../../../renderer/attachments/parts.ts';

test('a long text is cut into short parts that keep to its pages and lose nothing', () => {
  const text = `one\f\f${'pear '.repeat(5000)}\fx${'🍐'.repeat(15_000)}`;
  const parts = toParts(text);
  const pieces = parts.map(({ start, end }) => text.slice(start, end));
  expect(parts.map(({ page }) => page)).toEqual([0, 1, 2, 2, 3, 3]);
  expect(pieces.join('')).toBe(text);
  expect(pieces.every((piece) => piece.length <= 20_000 && piece.isWellFormed())).toBe(true);
  expect(spansIn([{ start: 2, end: 9 }], parts[2])).toEqual([{ start: 0, end: 4 }]);
});
