import { dot } from '../../numeric/dense.ts';
import type { Steps } from '../steps.ts';

/** Returns the value at `point`, and writes the gradient there into `gradient`. */
export type Objective = (point: Float32Array, gradient: Float32Array) => number;

interface Curvature {
  step: Float32Array;
  change: Float32Array;
  product: number;
}

const HISTORY = 6;
const SUFFICIENT_DECREASE = 1e-4;
const MOST_HALVINGS = 20;

/**
 * Limited-memory BFGS with backtracking (Nocedal and Wright, algorithm 7.5). It moves `point` in place,
 * yields after each iteration, and ends once one gains less than `tolerance` of the value.
 */
export function* minimise(
  objective: Objective,
  point: Float32Array,
  { stage, iterations, tolerance }: { stage: string; iterations: number; tolerance: number },
): Steps<void> {
  const history: Curvature[] = [];
  let gradient = new Float32Array(point.length);
  let value = objective(point, gradient);

  for (let iteration = 0; iteration < iterations; iteration++) {
    const step = descent(gradient, history);
    const next = new Float32Array(point.length);
    addScaled(point, step, 1);
    let reached = objective(point, next);
    for (let halvings = 0; !(reached <= value + SUFFICIENT_DECREASE * dot(gradient, step)); halvings++) {
      if (halvings === MOST_HALVINGS) {
        addScaled(point, step, -1);
        return;
      }
      scale(step, 0.5);
      addScaled(point, step, -1);
      reached = objective(point, next);
    }
    const change = next.slice();
    addScaled(change, gradient, -1);
    const product = dot(step, change);
    if (product > 0 && history.push({ step, change, product }) > HISTORY) history.shift();

    if (iteration > 1 && value - reached <= tolerance * Math.abs(value)) return;
    [value, gradient] = [reached, next];
    yield { stage };
  }
}

/** −H·gradient by the two-loop recursion. */
function descent(gradient: Float32Array, history: Curvature[]): Float32Array {
  const direction = gradient.slice();
  const shares = history.toReversed().map(({ step, change, product }) => {
    const share = dot(step, direction) / product;
    addScaled(direction, change, -share);
    return share;
  });
  const last = history.at(-1);
  scale(
    direction,
    last ? last.product / dot(last.change, last.change) : 1 / (Math.sqrt(dot(gradient, gradient)) || 1),
  );
  history.forEach(({ step, change, product }, index) => {
    addScaled(direction, step, shares[history.length - 1 - index] - dot(change, direction) / product);
  });
  scale(direction, -1);
  return direction;
}

export function addScaled(target: Float32Array, source: Float32Array, factor: number): void {
  for (let at = 0; at < source.length; at++) target[at] += factor * source[at];
}

function scale(values: Float32Array, factor: number): void {
  for (let at = 0; at < values.length; at++) values[at] *= factor;
}
