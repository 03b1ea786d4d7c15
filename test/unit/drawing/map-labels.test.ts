import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type LabelRequest, placeLabels } from '../../../app/drawing/map-labels.ts';

const FRAME = { left: 0, top: 0, right: 400, bottom: 300 };
const measure = (text: string, fontSize: number) => 0.5 * fontSize * text.length;
const area = (text: string, x: number, y: number, radius: number): LabelRequest => ({
  text,
  x,
  y,
  radius,
  fontSize: 12,
  shape: 'area',
});
const linesOf = (...requests: LabelRequest[]) =>
  placeLabels(requests, FRAME, measure).map(({ lines }) => lines);

test('labels hold their text, and overlap neither each other, an obstacle nor the frame', () => {
  const request = fc.record({
    text: fc.oneof(
      fc.lorem({ maxCount: 12 }),
      fc.array(fc.lorem({ maxCount: 1 })).map((words) => words.join(', ')),
    ),
    x: fc.integer({ min: -20, max: 420 }),
    y: fc.integer({ min: -20, max: 320 }),
    radius: fc.integer({ min: 1, max: 90 }),
    fontSize: fc.integer({ min: 10, max: 18 }),
    shape: fc.constantFrom('area', 'heading', 'mark'),
  });
  const obstacle = { left: 150, top: 100, right: 200, bottom: 160 };
  fc.assert(
    fc.property(fc.array(request, { maxLength: 40, size: 'max' }), (requests) => {
      const labels = placeLabels(requests, FRAME, measure, [obstacle]);
      labels.forEach(({ box, lines, request: { fontSize } }, index) => {
        expect(box.left >= 0 && box.top >= 0 && box.right <= 400 && box.bottom <= 300).toBe(true);
        expect(Math.max(...lines.map((line) => measure(line, fontSize)))).toBeCloseTo(box.right - box.left);
        const hits = [obstacle, ...labels.slice(0, index).map((label) => label.box)].filter(
          (other) =>
            other.left < box.right &&
            box.left < other.right &&
            other.top < box.bottom &&
            box.top < other.bottom,
        );
        expect(hits).toEqual([]);
      });
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('keywords get a line each, and a name is wrapped', () => {
  expect(
    linesOf(
      area('cider, graft, frost, pear', 100, 100, 50),
      area('The harvest of the old orchard', 300, 100, 50),
    ),
  ).toEqual([
    ['cider', 'graft', 'frost'],
    ['The harvest of', 'the old orchard'],
  ]);
});

test('a small neighbour is named before a large cluster gets more lines', () => {
  const labels = linesOf(area('cider, graft, frost', 100, 12, 30), area('crane, berth', 100, 30, 2));
  expect(labels).toEqual([['cider'], ['crane']]);
});

test('a text that is too long ends in an ellipsis', () => {
  expect(linesOf(area('x'.repeat(100_000), 200, 100, 50))).toEqual([[`${'x'.repeat(27)}…`]]);
});
