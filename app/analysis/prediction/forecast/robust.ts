import { dot, selectDenseRows, total, zeros } from '../../../numeric/dense.ts';
import {
  filterEntries,
  multiply,
  selectRows,
  type SparseMatrix,
  transpose,
} from '../../../numeric/sparse.ts';
import type { Steps } from '../../steps.ts';
import { joinNodes, type NumberTargets, type Split } from '../examples.ts';
import { addScaled, minimise, type Objective } from '../lbfgs.ts';
import type { LinearFit, LinearModel } from '../linear.ts';
import { CONSTANT_COLUMN } from '../series.ts';

/** An error beyond this many of a window's usual changes counts by its size and not its square. */
const LARGEST_SQUARED = 1;
/** L2, on the summed loss. */
const PENALTY = 1;
const STOP = { stage: 'Fitting Robust regression', iterations: 100, tolerance: 1e-6 };

/**
 * Huber regression: one burst can decide all the weights of a least-squares fit, and has no such hold here.
 * It has no constant, since one that suits large series would swamp the small ones.
 */
export function* fitRobust(features: SparseMatrix, targets: NumberTargets, split: Split): Steps<LinearFit> {
  function* fit(nodes: Int32Array): Steps<LinearModel> {
    const weights = zeros(features.columns, 1);
    yield* minimise(huberLoss(features, targets, nodes), weights.values, STOP);
    return { hops: [1], weights };
  }
  const model = yield* fit(split.training);
  return {
    model,
    validationOutputs: selectDenseRows(multiply(features, model.weights), split.validation),
    finish: () => fit(joinNodes(split.training, split.validation)),
  };
}

function huberLoss(features: SparseMatrix, { values, scales }: NumberTargets, nodes: Int32Array): Objective {
  const X = filterEntries(selectRows(features, nodes), (_value, _row, column) => column !== CONSTANT_COLUMN);
  const transposed = transpose(X);
  const sizes = Float64Array.from(nodes, (node) => scales[node]);
  const allSizes = total(sizes);
  const decay = PENALTY / nodes.length;
  return (weights, gradient) => {
    const outputs = multiply(X, { rows: X.columns, columns: 1, values: weights });
    let loss = (decay * dot(weights, weights)) / 2;
    const slopes = outputs.values.map((output, row) => {
      const error = output - values[nodes[row]];
      const slope = Math.max(-LARGEST_SQUARED, Math.min(LARGEST_SQUARED, error));
      const emphasis = sizes[row] / allSizes;
      loss += emphasis * slope * (2 * error - slope);
      return 2 * emphasis * slope;
    });
    gradient.set(multiply(transposed, { ...outputs, values: slopes }).values);
    addScaled(gradient, weights, decay);
    return loss;
  };
}
