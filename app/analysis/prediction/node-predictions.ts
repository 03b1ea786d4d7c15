import { type DenseMatrix, fromColumns, rowArgmax, rowOf } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { calibrate, type Calibration } from './calibration.ts';
import type { Targets } from './examples.ts';
import { softmax } from './loss.ts';
import { withHeadStarts } from './rare-classes.ts';
import { scoresOf } from './scores.ts';

export const ALTERNATIVES = 2;
const INTERVAL_COVERAGE = 0.9;
/** A neighbour that is less sure than this of a node's class does not pull towards it. */
const LEAST_SUPPORT = 0.25;

/** How far off predicted numbers were on validation. */
export interface ErrorSizes {
  /** Absolute, in the targets' units, ascending. */
  errors: Float32Array;
  /** Their root mean square, in the data's own units. */
  tolerance: number;
}

export interface NodePredictions {
  /** The number of a class, or a value in the data's own units. */
  predicted: Float64Array;
  confidence: Float32Array;
  /** For classes, nodes × ALTERNATIVES: the likeliest others, and their probabilities. */
  alternatives?: Int32Array;
  probabilities?: Float32Array;
  /** For numbers: half the width of the interval. */
  margins?: Float64Array;
  /** The side that each node takes, and nodes × sides: how firmly it stands on each. */
  sides: Int32Array;
  support: DenseMatrix;
}

/** How logits become a label and its confidence. With neither, the likeliest class and its softmax. */
export interface Decision {
  /** Added to the logits to pick a label, but not for its confidence. */
  headStarts?: Float32Array;
  calibration?: Calibration;
}

export function classPredictions(
  logits: DenseMatrix,
  { headStarts, calibration }: Decision = {},
): NodePredictions {
  const support = softmax(calibrate(logits, calibration));
  const sides = rowArgmax(softmax(withHeadStarts(logits, headStarts)));
  const confidence = Float32Array.from(sides, (side, node) => rowOf(support, node)[side]);
  const alternatives = new Int32Array(logits.rows * ALTERNATIVES);
  const probabilities = new Float32Array(logits.rows * ALTERNATIVES);
  for (let node = 0; node < logits.rows; node++) {
    const row = rowOf(support, node);
    for (const [rank, label] of topIndices(row, ALTERNATIVES + 1)
      .filter((label) => label !== sides[node])
      .slice(0, ALTERNATIVES)
      .entries()) {
      alternatives[node * ALTERNATIVES + rank] = label;
      probabilities[node * ALTERNATIVES + rank] = row[label];
    }
    for (let label = 0; label < row.length; label++) if (row[label] < LEAST_SUPPORT) row[label] = 0;
  }
  return { predicted: Float64Array.from(sides), confidence, alternatives, probabilities, sides, support };
}

export function errorSizes(validationOutputs: DenseMatrix, targets: Targets): ErrorSizes {
  return {
    errors: validationOutputs.values.map((output, row) => Math.abs(output - targets.values[row])).sort(),
    tolerance: Math.sqrt(scoresOf(validationOutputs, targets).mse ?? 0),
  };
}

/** Split conformal prediction: the validation errors, in each node's own scale. The sides are up and down. */
export function numberPredictions(
  { rows, values }: DenseMatrix,
  { offsets, scales }: { offsets: Float64Array; scales: Float64Array },
  { errors, tolerance }: ErrorSizes,
): NodePredictions {
  const margin = conformalMargin(errors);
  return {
    predicted: offsets.map((offset, node) => offset + scales[node] * values[node]),
    confidence: Float32Array.from(
      scales,
      (scale) => countUpTo(errors, tolerance / scale) / (errors.length + 1),
    ),
    margins: scales.map((scale) => scale * margin),
    sides: Int32Array.from(values, (value) => (value >= 0 ? 0 : 1)),
    support: fromColumns(
      rows,
      [1, -1].map((sign) => values.map((value) => Math.max(0, Math.tanh(sign * value)))),
    ),
  };
}

export function conformalMargin(ascending: Float32Array): number {
  return ascending[Math.min(ascending.length, Math.ceil(INTERVAL_COVERAGE * (ascending.length + 1))) - 1];
}

export function countUpTo(ascending: Float32Array, bound: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= bound) low = middle + 1;
    else high = middle;
  }
  return low;
}
