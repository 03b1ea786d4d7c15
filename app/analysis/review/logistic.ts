// Logistic regression by coordinate descent on its dual (Yu, Huang and Lin, 2011). A pass reads only the examples.

import { type Random, shuffle } from '../../numeric/random.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import type { View } from './features.ts';

export interface Example {
  row: number;
  sign: 1 | -1;
  /** Its weight in the loss, against a penalty of half the squared length of the coefficients. */
  cost: number;
}

const MOST_PASSES = 12;
/** The fit ends after a pass in which no example moved its own log-odds by this much. */
const TOLERANCE = 0.1;
const BISECTIONS = 16;

/**
 * Every document's log-odds, which begin at `prior`. An example's own pull on itself is taken out again,
 * so that a document is not put back for having been presumed irrelevant.
 */
export function fitLogOdds(
  views: View[],
  examples: Example[],
  prior: Float32Array,
  random: Random,
): Float32Array {
  const model = new LinearModel(views);
  const states = examples.map((example) => ({ ...example, square: model.square(example.row), dual: 0 }));
  for (let pass = 0, moved = Infinity; pass < MOST_PASSES && moved > TOLERANCE; pass++) {
    moved = 0;
    for (const state of shuffle(states, random)) {
      const { row, sign, cost, square, dual } = state;
      state.dual = solveDual(sign * (prior[row] + model.apply(row)) - square * dual, square, cost);
      model.add(row, sign * (state.dual - dual));
      moved = Math.max(moved, square * Math.abs(state.dual - dual));
    }
  }
  const logOdds = prior.map((start, row) => start + model.apply(row));
  for (const { row, sign, square, dual } of states) logOdds[row] -= sign * dual * square;
  return logOdds;
}

/** The root of dual = cost · σ(−margin − square · dual), where `margin` is without this example. */
function solveDual(margin: number, square: number, cost: number): number {
  let [low, high] = [0, cost / (1 + Math.exp(margin))];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (middle * (1 + Math.exp(margin + square * middle)) > cost) high = middle;
    else low = middle;
  }
  return low;
}

/** The intercept is the coefficient of a feature that is always 1. */
class LinearModel {
  readonly #views: (View & { coefficients: Float32Array })[];
  #intercept = 0;

  constructor(views: View[]) {
    this.#views = views.map(({ matrix, weight }) => ({
      matrix,
      weight,
      coefficients: new Float32Array(matrix.columns),
    }));
  }

  apply(row: number): number {
    let sum = this.#intercept;
    for (const { matrix, coefficients } of this.#views) sum += rowProduct(matrix, row, coefficients);
    return sum;
  }

  add(row: number, step: number): void {
    this.#intercept += step;
    for (const { matrix, weight, coefficients } of this.#views) {
      const { offsets, indices, values } = matrix;
      const scale = step * weight;
      for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
        coefficients[indices[at]] += scale * values[at];
    }
  }

  /** How far `add(row, 1)` moves `apply(row)`. */
  square(row: number): number {
    let sum = 1;
    for (const { matrix, weight } of this.#views) {
      const { offsets, values } = matrix;
      for (let at = offsets[row], end = offsets[row + 1]; at < end; at++)
        sum += weight * values[at] * values[at];
    }
    return sum;
  }
}

function rowProduct({ offsets, indices, values }: SparseMatrix, row: number, vector: Float32Array): number {
  let sum = 0;
  for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) sum += values[at] * vector[indices[at]];
  return sum;
}
