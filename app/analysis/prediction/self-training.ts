import { type DenseMatrix, dot, rowOf, selectDenseRows, unitDenseRows, zeros } from '../../numeric/dense.ts';
import type { Random } from '../../numeric/random.ts';
import { multiply, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Steps } from '../steps.ts';
import { blendOutputs, fitWeights } from './blend.ts';
import { allNodes, joinNodes, type Nodes, type Problem, selectTargets, type Split } from './examples.ts';
import { addScaled, minimise } from './lbfgs.ts';
import { applyLengths, fitLengths } from './lengths.ts';
import { applyLinear, fitLinear, type LinearModel, MULTI_HOP, smooth } from './linear.ts';
import { type NeighbourMean, neighbourMean } from './links.ts';
import { softmax } from './loss.ts';
import { logFrequencies } from './rare-classes.ts';
import { draw, type Sample } from './sampling.ts';

/**
 * Two teachers learn from the labels, one from a document's own words and one through its links. A student then
 * learns their guesses for every document, labelled or not, and so finds where the corpus's own groups lie.
 */
export interface SelfTrainedModel {
  teachers: LinearModel[];
  /** dimensions × classes, on the direction of a document's word vector. */
  student: DenseMatrix;
  /** The teachers weigh all classes alike, so how common each is comes in here. */
  logFrequencies: Float32Array;
  lengths: DenseMatrix;
  /** For each of `partsOf`. */
  weights: number[];
}

export interface SelfTrainingPlan {
  wordVectors: DenseMatrix;
  stage: string;
  /** What a teacher that looks so many links away reads. */
  sample: (hops: number) => Sample;
  random: Random;
}

export interface SelfTrainedFit {
  model: SelfTrainedModel;
  validationOutputs: DenseMatrix;
  finish(): Steps<SelfTrainedModel>;
}

const TEACHER_HOPS = [[1], MULTI_HOP];
const TEACHER_PENALTY = 0.1;
/** On the mean loss. It keeps the student to the corpus's main directions, where the teachers' errors cancel. */
const STUDENT_PENALTY = 0.015;
/** The teachers' logits are multiplied by this, so that the student learns most from their favourites. */
const SHARPENING = 2;
const MOST_GUESSES = 20_000;

export function canSelfTrain({ nodes, targets }: Problem): boolean {
  return targets.kind === 'classes' && nodes.wordVectors !== undefined;
}

export function applySelfTrained(model: SelfTrainedModel, nodes: Nodes, mean: NeighbourMean): DenseMatrix {
  const { features, wordVectors } = nodes;
  if (!wordVectors) throw new Error('A self-trained model reads text.');
  const sum = zeros(features.rows, model.student.columns);
  partsOf(model, features, directionsOf(features, wordVectors), mean).forEach((part, at) =>
    addScaled(sum.values, part.values, model.weights[at]),
  );
  return sum;
}

/** Validation sets only how much each part counts. */
export function* fitSelfTrained(
  { nodes: { features, graph }, targets }: Problem,
  { training, validation }: Split,
  { wordVectors, stage, sample, random }: SelfTrainingPlan,
): Steps<SelfTrainedFit> {
  const fits = [];
  for (const hops of TEACHER_HOPS) {
    const plan = { hops, wordVectors, stage, penalty: TEACHER_PENALTY, isBalanced: true };
    fits.push(yield* fitLinear(features, sample(hops.length - 1), plan));
  }
  const validationTargets = selectTargets(targets, validation);
  const trust = fitWeights(
    fits.map(({ validationOutputs }) => validationOutputs),
    validationTargets,
  ).map((weight) => SHARPENING * weight);
  const guessed = draw(allNodes(features.rows), MOST_GUESSES, random);

  function* teach(
    teachers: LinearModel[],
    labelled: Int32Array,
  ): Steps<{ model: Omit<SelfTrainedModel, 'weights'>; parts: DenseMatrix[] }> {
    const mean = neighbourMean(graph);
    const taught = teachers.map((teacher) => selectDenseRows(applyLinear(teacher, features, mean), guessed));
    const guesses = softmax(blendOutputs(taught, trust));
    const isLabelled = new Set(labelled);
    guessed.forEach((node, row) => {
      if (isLabelled.has(node)) rowOf(guesses, row).fill(0)[targets.values[node]] = 1;
    });
    const directions = directionsOf(features, wordVectors);
    const student = yield* fitRidge(selectDenseRows(directions, guessed), standardise(guesses), stage);
    const model = {
      teachers,
      student,
      lengths: fitLengths(features, targets, labelled),
      logFrequencies: logFrequencies(selectTargets(targets, labelled)),
    };
    const parts = partsOf(model, features, directions, mean).map((part) => selectDenseRows(part, validation));
    return { model, parts: parts.toArray() };
  }

  const { model, parts } = yield* teach(
    fits.map((fit) => fit.model),
    training,
  );
  const weights = fitWeights(parts, validationTargets);
  const finishers = fits.map((fit) => fit.finish);
  return {
    model: { ...model, weights },
    validationOutputs: blendOutputs(parts, weights),
    *finish() {
      const teachers = [];
      for (const finish of finishers) teachers.push(yield* finish());
      return { ...(yield* teach(teachers, joinNodes(training, validation))).model, weights };
    },
  };
}

/**
 * The logits of each teacher, of the student alone and over the links, of the length, and of the classes' sizes.
 * They come one at a time, since each is as large as the predictions.
 */
function* partsOf(
  model: Omit<SelfTrainedModel, 'weights'>,
  features: SparseMatrix,
  directions: DenseMatrix,
  mean: NeighbourMean,
): Generator<DenseMatrix> {
  for (const teacher of model.teachers) yield applyLinear(teacher, features, mean);
  const own = times(directions, model.student);
  yield own;
  yield smooth(own, MULTI_HOP, mean);
  yield applyLengths(model.lengths, features);
  const sizes = zeros(own.rows, own.columns);
  for (let row = 0; row < sizes.rows; row++) rowOf(sizes, row).set(model.logFrequencies);
  yield sizes;
}

function directionsOf(features: SparseMatrix, wordVectors: DenseMatrix): DenseMatrix {
  return unitDenseRows(multiply(features, wordVectors));
}

/** Centres each class and divides it by the root of its size, so that a rare one is heard, to a variance of 1 in all. */
function standardise({ rows, columns, values }: DenseMatrix): DenseMatrix {
  const means = new Float64Array(columns);
  values.forEach((value, at) => (means[at % columns] += value / rows));
  const centred = values.map(
    (value, at) => (value - means[at % columns]) / Math.sqrt(means[at % columns] || 1),
  );
  const spread = Math.sqrt(dot(centred, centred) / centred.length) || 1;
  return { rows, columns, values: centred.map((value) => value / spread) };
}

/** Ridge regression on the normal equations, whose size does not grow with the corpus. */
function* fitRidge(inputs: DenseMatrix, outputs: DenseMatrix, stage: string): Steps<DenseMatrix> {
  const [gram, moments] = [meanProduct(inputs, inputs), meanProduct(inputs, outputs)];
  const weights = zeros(inputs.columns, outputs.columns);
  const objective = (values: Float32Array, gradient: Float32Array): number => {
    gradient.set(times(gram, { ...weights, values }).values);
    addScaled(gradient, values, STUDENT_PENALTY);
    const value = dot(gradient, values) / 2 - dot(moments.values, values);
    addScaled(gradient, moments.values, -1);
    return value;
  };
  yield* minimise(objective, weights.values, { stage, iterations: 50, tolerance: 1e-6 });
  return weights;
}

function times(left: DenseMatrix, right: DenseMatrix): DenseMatrix {
  const product = zeros(left.rows, right.columns);
  const terms = Array.from({ length: right.rows }, (_, row) => rowOf(right, row));
  for (let row = 0; row < left.rows; row++) {
    const sum = rowOf(product, row);
    rowOf(left, row).forEach((value, column) => addScaled(sum, terms[column], value));
  }
  return product;
}

/** leftᵀ · right / rows */
function meanProduct(left: DenseMatrix, right: DenseMatrix): DenseMatrix {
  const product = zeros(left.columns, right.columns);
  const sums = Array.from({ length: product.rows }, (_, row) => rowOf(product, row));
  for (let row = 0; row < left.rows; row++) {
    const term = rowOf(right, row);
    rowOf(left, row).forEach((value, column) => addScaled(sums[column], term, value / left.rows));
  }
  return product;
}
