// Non-negative least squares from the normal equations. Each row y of Y becomes the minimum of
// yQyᵀ/2 − ryᵀ over y ≥ 0, where r is that row of R and Q is k × k. Y is also the starting point.

import type { Block } from './block.ts';

export type NnlsSolver = (Q: Float64Array, R: Block, Y: Block) => void;

/** A topic this much weaker than the strongest has died; dividing by its weight would overflow. */
const DEAD = 1e-20;
/** Of an entry of Q, which is summed from float32. */
const ROUNDING = 3e-7;

function largestOnDiagonal(Q: Float64Array, k: number): number {
  let largest = 0;
  for (let j = 0; j < k; j++) largest = Math.max(largest, Q[j * k + j]);
  return largest;
}

/** Approximate and fast: a few sweeps of coordinate descent. */
export function hals(sweeps: number): NnlsSolver {
  return (Q, R, Y) => {
    const k = Y.columns;
    const floor = DEAD * largestOnDiagonal(Q, k);
    const steps = new Float32Array(k * k);
    for (let j = 0; j < k; j++) {
      const diagonal = Q[j * k + j];
      if (diagonal <= floor) continue;
      for (let l = 0; l < k; l++) steps[j * k + l] = (l === j ? 1 : -Q[j * k + l]) / diagonal;
    }
    using _scope = Y.workspace.scope();
    Y.run('hals', 64 * Y.pitch, Y.address, R.address, Y.workspace.store(steps), k, sweeps);
  };
}

/** Exact, by block principal pivoting. */
export const pivoting: NnlsSolver = (Q, R, Y) => {
  const k = Y.columns;
  // Keeps Q positive definite when a topic has died, or is a mix of others and rounding has tipped it over.
  const floor = 1e-12 * largestOnDiagonal(Q, k) + 1e-30;
  const ridge = Float64Array.from({ length: k }, (_, j) => floor + ROUNDING * Math.sqrt(k) * Q[j * k + j]);
  using _scope = Y.workspace.scope();
  Y.run('pivoting', 8 * k * (k + 5), Y.address, R.address, Y.workspace.store(addToDiagonal(Q, ridge)), k);
};

/** A copy of the square matrix Q, plus a diagonal matrix or a multiple of the identity. */
export function addToDiagonal(Q: Float64Array, diagonal: number | Float64Array): Float64Array {
  const k = Math.sqrt(Q.length);
  const sum = Q.slice();
  for (let j = 0; j < k; j++) sum[j * k + j] += typeof diagonal === 'number' ? diagonal : diagonal[j];
  return sum;
}
