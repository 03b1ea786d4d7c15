import { describe, expect, test } from 'vitest';
import { CATEGORY_COLOURS, categoryColour, rampColour } from '../../../app/drawing/palette.ts';

/** On linear RGB, at full severity (Machado, Oliveira and Fernandes, 2009). */
// prettier-ignore
const VISION = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};
// prettier-ignore
const TO_CONES = [0.412221, 0.536333, 0.051446, 0.211903, 0.6807, 0.107397, 0.088302, 0.281719, 0.629979];
// prettier-ignore
const TO_OKLAB = [0.210454, 0.793618, -0.004072, 1.977998, -2.428592, 0.450594, 0.025904, 0.782772, -0.808676];

function apply(matrix: number[], [first, second, third]: number[]) {
  return [0, 3, 6].map((at) => matrix[at] * first + matrix[at + 1] * second + matrix[at + 2] * third);
}

/** In Oklab, where a difference of about 0.02 can just be seen. */
function perceive(colour: string, vision: number[]) {
  const linear = [1, 3, 5]
    .map((at) => parseInt(colour.slice(at, at + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  const seen = apply(vision, linear).map((value) => Math.min(1, Math.max(0, value)));
  return apply(TO_OKLAB, apply(TO_CONES, seen).map(Math.cbrt));
}

describe.each(['light', 'dark'] as const)('%s', (scheme) => {
  test.each(Object.entries(VISION))(
    'with %s vision, categories stay apart and the ramp keeps its order',
    (_, vision) => {
      const colours = Array.from({ length: CATEGORY_COLOURS }, (_, index) =>
        perceive(categoryColour(index, scheme), vision),
      );
      const gaps = colours.flatMap((colour, index) =>
        colours
          .slice(0, index)
          .map((other) => Math.hypot(...colour.map((value, axis) => value - other[axis]))),
      );
      expect(Math.min(...gaps)).toBeGreaterThan(0.075);

      const lightness = [0, 0.2, 0.4, 0.6, 0.8, 1].map(
        (fraction) => perceive(rampColour(fraction, scheme), vision)[0],
      );
      const steps = lightness
        .slice(1)
        .map((value, index) => (value - lightness[index]) * (scheme === 'dark' ? 1 : -1));
      expect(Math.min(...steps)).toBeGreaterThan(0.03);
    },
  );
});
