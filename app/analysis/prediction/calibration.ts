import { type DenseMatrix, dot, rowOf, total } from '../../numeric/dense.ts';
import { complete } from '../steps.ts';
import type { Targets } from './examples.ts';
import { minimise } from './lbfgs.ts';
import { lossOf } from './loss.ts';

/**
 * A row of logits is multiplied by scale · spreadᵖᵒʷᵉʳ, which keeps its order. One temperature for all rows
 * leaves the boldest too sure and the shyest not sure enough.
 */
export interface Calibration {
  scale: number;
  power: number;
}

/** How firmly it is held to changing nothing, in examples. */
const PRIOR_EXAMPLES = 8;
/** Weights that were fitted to n examples are too bold on others, by about (n + this) / n. */
const OVERFITTED_EXAMPLES = 6;
const LEAST_SPREAD = 0.01;

export function calibrate(logits: DenseMatrix, calibration?: Calibration): DenseMatrix {
  if (!calibration) return logits;
  const factors = logSpreads(logits).map(
    (spread) => calibration.scale * Math.exp(calibration.power * spread),
  );
  return scaleRows(logits, factors);
}

/** From the logits of the validation nodes, as blended for those same nodes. */
export function fitCalibration(logits: DenseMatrix, targets: Targets): Calibration {
  const { rows } = logits;
  const spreads = logSpreads(logits);
  const typical = total(spreads) / rows;
  const centred = spreads.map((spread) => spread - typical);
  const prior = PRIOR_EXAMPLES / rows;
  const objective = ([level, power]: Float32Array, gradient: Float32Array): number => {
    const scaled = scaleRows(
      logits,
      centred.map((spread) => Math.exp(level + power * spread)),
    );
    const fit = lossOf(scaled, targets);
    const slopes = centred.map((_, row) => dot(rowOf(fit.gradient, row), rowOf(scaled, row)));
    gradient.set([total(slopes) + prior * level, dot(slopes, centred) + prior * power]);
    return fit.loss + (prior * (level ** 2 + power ** 2)) / 2;
  };
  const point = new Float32Array(2);
  complete(minimise(objective, point, { stage: 'Calibrating', iterations: 30, tolerance: 1e-6 }));
  const [level, power] = point;
  return { scale: (Math.exp(level - power * typical) * rows) / (rows + OVERFITTED_EXAMPLES), power };
}

/** The logarithm of each row's standard deviation. */
function logSpreads(logits: DenseMatrix): Float32Array {
  return new Float32Array(logits.rows).map((_, row) => {
    const values = rowOf(logits, row);
    const mean = total(values) / values.length;
    const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
    return Math.log(LEAST_SPREAD + Math.sqrt(variance));
  });
}

function scaleRows(matrix: DenseMatrix, factors: Float32Array): DenseMatrix {
  const values = matrix.values.map((value, at) => value * factors[Math.floor(at / matrix.columns)]);
  return { ...matrix, values };
}
