import { Block } from '../../numeric/block.ts';
import { type DenseMatrix, dot, rowOf, selectDenseRows, zeros } from '../../numeric/dense.ts';
import { apply, type Operator, sparsePair } from '../../numeric/operator.ts';
import { topIndices } from '../../numeric/ranking.ts';
import {
  columnCounts,
  multiply,
  selectColumns,
  selectRows,
  SparseBuilder,
  type SparseMatrix,
} from '../../numeric/sparse.ts';
import { Workspace } from '../../numeric/workspace.ts';
import type { Steps } from '../steps.ts';
import { calibratedLoss } from './blend.ts';
import { joinNodes, outputCount, selectTargets } from './examples.ts';
import { addScaled, minimise, type Objective } from './lbfgs.ts';
import { applyMean, type NeighbourMean, neighbourMean, transposeMean } from './links.ts';
import { lossOf } from './loss.ts';
import { balancingWeights } from './rare-classes.ts';
import type { Sample } from './sampling.ts';

/**
 * outputs = Σₖ hops[k] · Pᵏ · X · weights: logistic or ridge regression, and SGC (Wu et al., 2019).
 * There is no bias: from few labels it learns the chance sizes of the classes, and common words do its work.
 */
export interface LinearModel {
  hops: number[];
  /** features × outputs */
  weights: DenseMatrix;
}

export interface LinearPlan {
  hops: number[];
  stage: string;
  /** features × dimensions. With them, a label also teaches the words that are used like its document's. */
  wordVectors?: DenseMatrix;
  /** Left out, it is chosen on validation. */
  penalty?: number;
  /** Whether every class counts the same, however few examples it has. */
  isBalanced?: boolean;
}

export interface LinearFit {
  model: LinearModel;
  validationOutputs: DenseMatrix;
  /** Goes on from `model` with the validation nodes as training nodes too. */
  finish: () => Steps<LinearModel>;
}

export const MULTI_HOP = [0.1, 0.225, 0.225, 0.225, 0.225];

/** L2 penalties on the summed loss, strongest first, so that each fit starts from the last. */
const PENALTIES = { classes: [1, 0.2, 0.04, 0.008, 0.0016], numbers: [1000, 100, 10, 1, 0.1, 0.01] };
/** With many classes, the rarest words are left out to keep within this. */
const MOST_WEIGHTS = 1_000_000;

export function applyLinear(
  { hops, weights }: LinearModel,
  X: SparseMatrix,
  mean: NeighbourMean,
): DenseMatrix {
  return smooth(multiply(X, weights), hops, mean);
}

/** Smoothing the few outputs rather than the many features keeps X sparse. */
export function smooth(vectors: DenseMatrix, hops: number[], mean: NeighbourMean): DenseMatrix {
  const sum = zeros(vectors.rows, vectors.columns);
  let spread = vectors;
  hops.forEach((share, hop) => {
    if (hop > 0) spread = applyMean(mean, spread);
    addScaled(sum.values, spread.values, share);
  });
  return sum;
}

/** Chooses the penalty on validation. `features` has a row for each node of the corpus. */
export function* fitLinear(features: SparseMatrix, sample: Sample, plan: LinearPlan): Steps<LinearFit> {
  const { hops, stage, isBalanced } = plan;
  const stop = { stage, iterations: 50, tolerance: 5e-4 };
  const { targets, training, validation } = sample;
  const { X, expand } = design(selectRows(features, sample.nodes), outputCount(targets), plan.wordVectors);
  const validationTargets = selectTargets(targets, validation);
  const weights = zeros(X.columns, outputCount(targets));

  using regression = new Regression(X, sample, hops);
  const tried = [];
  for (const penalty of plan.penalty ? [plan.penalty] : PENALTIES[targets.kind]) {
    yield* minimise(regression.objective(training, penalty, isBalanced), weights.values, stop);
    const outputs = selectDenseRows(regression.outputs(weights.values), validation);
    tried.push({
      penalty,
      outputs,
      weights: structuredClone(weights),
      loss: calibratedLoss(outputs, validationTargets),
    });
  }
  const best = tried.reduce((least, fit) => (fit.loss < least.loss ? fit : least));
  return {
    model: { hops, weights: expand(best.weights) },
    validationOutputs: best.outputs,
    *finish() {
      using again = new Regression(X, sample, hops);
      const objective = again.objective(joinNodes(training, validation), best.penalty, isBalanced);
      yield* minimise(objective, best.weights.values, stop);
      return { hops, weights: expand(best.weights) };
    },
  };
}

/** The columns that are fitted, and the way from their weights to the same model over all features. */
function design(
  features: SparseMatrix,
  outputs: number,
  wordVectors: DenseMatrix = zeros(features.columns, 0),
): { X: SparseMatrix; expand: (weights: DenseMatrix) => DenseMatrix } {
  const kept = Int32Array.from(
    topIndices(columnCounts(features), Math.ceil(MOST_WEIGHTS / outputs), 0),
  ).sort();
  const words = selectColumns(features, kept);
  const meanings = multiply(features, wordVectors);
  // Both halves get the same energy.
  const scale = Math.sqrt(
    dot(features.values, features.values) / (dot(meanings.values, meanings.values) || 1),
  );
  const builder = new SparseBuilder();
  for (let row = 0; row < words.rows; row++) {
    for (let at = words.offsets[row]; at < words.offsets[row + 1]; at++)
      builder.add(words.indices[at], words.values[at]);
    rowOf(meanings, row).forEach((value, dimension) => builder.add(kept.length + dimension, scale * value));
    builder.endRow();
  }
  return {
    X: builder.build(kept.length + wordVectors.columns),
    expand(weights) {
      const all = zeros(features.columns, outputs);
      kept.forEach((feature, column) => rowOf(all, feature).set(rowOf(weights, column)));
      for (let dimension = 0; dimension < wordVectors.columns; dimension++) {
        const shared = rowOf(weights, kept.length + dimension);
        for (let feature = 0; feature < all.rows; feature++) {
          const share = scale * wordVectors.values[feature * wordVectors.columns + dimension];
          for (let output = 0; output < outputs; output++)
            all.values[feature * outputs + output] += share * shared[output];
        }
      }
      return all;
    },
  };
}

/** The penalised loss of a linear model on a sample, with the products by X in SIMD. */
class Regression implements Disposable {
  private readonly workspace = new Workspace();
  private readonly X: { forward: Operator; transposed: Operator };
  private readonly mean: { forward: NeighbourMean; transposed: NeighbourMean };
  private readonly sample: Sample;
  private readonly hops: number[];

  constructor(X: SparseMatrix, sample: Sample, hops: number[]) {
    const mean = neighbourMean(sample.graph);
    this.X = sparsePair(this.workspace, X, outputCount(sample.targets));
    this.mean = { forward: mean, transposed: transposeMean(mean) };
    this.sample = sample;
    this.hops = hops;
  }

  outputs(weights: Float32Array): DenseMatrix {
    return smooth(this.times(this.X.forward, weights), this.hops, this.mean.forward);
  }

  objective(nodes: Int32Array, penalty: number, isBalanced = false): Objective {
    const known = selectTargets(this.sample.targets, nodes);
    const emphasis = isBalanced ? balancingWeights(known) : undefined;
    const decay = penalty / nodes.length;
    return (weights, gradient) => {
      const outputs = this.outputs(weights);
      const fit = lossOf(selectDenseRows(outputs, nodes), known, emphasis);
      const errors = zeros(outputs.rows, outputs.columns);
      nodes.forEach((node, row) => rowOf(errors, node).set(rowOf(fit.gradient, row)));
      gradient.set(
        this.times(this.X.transposed, smooth(errors, this.hops, this.mean.transposed).values).values,
      );
      addScaled(gradient, weights, decay);
      return fit.loss + (decay * dot(weights, weights)) / 2;
    };
  }

  [Symbol.dispose](): void {
    this.workspace[Symbol.dispose]();
  }

  private times(operator: Operator, values: Float32Array): DenseMatrix {
    using _scope = this.workspace.scope();
    const columns = outputCount(this.sample.targets);
    return apply(
      operator,
      Block.from(this.workspace, { rows: values.length / columns, columns, values }),
    ).read();
  }
}
