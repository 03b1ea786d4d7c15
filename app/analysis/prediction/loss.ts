import { type DenseMatrix, dot, rowOf, zeros } from '../../numeric/dense.ts';
import type { Targets } from './examples.ts';

/** Equation 13, row by row. */
export function softmax(logits: DenseMatrix): DenseMatrix {
  const { rows, columns, values } = logits;
  const result = zeros(rows, columns);
  for (let start = 0; start < rows * columns; start += columns) {
    let largest = -Infinity;
    let sum = 0;
    for (let at = start; at < start + columns; at++) largest = Math.max(largest, values[at]);
    for (let at = start; at < start + columns; at++)
      sum += result.values[at] = Math.exp(values[at] - largest);
    for (let at = start; at < start + columns; at++) result.values[at] /= sum;
  }
  return result;
}

/** How much each target counts, 1 on average. Numbers count by their scale, so that errors are those of the data's own units. */
export function emphasisOf(targets: Targets): Float32Array {
  if (targets.kind === 'classes') return new Float32Array(targets.values.length).fill(1);
  const { scales } = targets;
  const meanSquare = dot(scales, scales) / scales.length;
  return Float32Array.from(scales, (scale) => (scale * scale) / meanSquare);
}

/** Mean cross-entropy or squared error (equation 15) of one row of outputs for each target, and its gradient. */
export function lossOf(
  outputs: DenseMatrix,
  targets: Targets,
  emphases = emphasisOf(targets),
): { loss: number; gradient: DenseMatrix } {
  const { rows } = outputs;
  if (targets.kind === 'numbers') {
    const errors = outputs.values.map((output, row) => output - targets.values[row]);
    const slopes = emphases.map((emphasis, row) => (2 * emphasis * errors[row]) / rows);
    return { loss: dot(slopes, errors) / 2, gradient: { ...outputs, values: slopes } };
  }
  let loss = 0;
  const gradient = softmax(outputs);
  targets.values.forEach((known, row) => {
    const probabilities = rowOf(gradient, row);
    loss -= emphases[row] * Math.log(probabilities[known] + 1e-30);
    probabilities[known] -= 1;
  });
  for (let at = 0; at < gradient.values.length; at++)
    gradient.values[at] /= rows / emphases[Math.floor(at / gradient.columns)];
  return { loss: loss / rows, gradient };
}
