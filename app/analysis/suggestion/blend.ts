// The blend is a softmax of weighted sums of features. What a text cites and what would cite it look different, so each
// direction has its own weights. One softmax spans both, and so learns which of them a text is likelier to have.

import { type DenseMatrix, dot, total, zeros } from '../../numeric/dense.ts';
import { type Random, randomInteger } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { addScaled, minimise } from '../prediction/lbfgs.ts';
import type { Steps } from '../steps.ts';
import { type FeatureValues, PRIOR } from './features.ts';
import { scale } from './vectors.ts';

const DIRECTIONS = ['citations', 'citers'] as const;
type Direction = (typeof DIRECTIONS)[number];

/** One weight for each feature, and last a constant. */
export type Weights = Record<Direction, Float32Array>;

/** A held-out text against a sample of the documents. */
export interface Example {
  /** sample × (features + 1), with ones in the last column. */
  features: DenseMatrix;
  /** How many documents each row stands for. */
  multiples: Float32Array;
  /** The rows that it is linked to. */
  right: Record<Direction, Int32Array>;
}

const START = Float32Array.of(...Object.values(PRIOR), 0);
export const FIXED_WEIGHTS: Weights = { citations: START, citers: START };

/** An example holds the likeliest wrong documents, and a random few for all the others. */
const RIVALS = 150;
const BYSTANDERS = 75;
/** Holds the weights of the standardised features near `PRIOR`. */
const SHRINKAGE = 5;
const ITERATIONS = 40;

/**
 * Near copies seldom cite each other, so the links teach nothing about them, and yet they must come first. Each
 * document gets its cosine to this power on top: 1 for a copy, 0.07 at 0.8, and next to nothing below that.
 */
const COPY_POWER = 12;
const COPIES_FROM = 0.4;

/** The chance of a link in either direction. It adds up to 1, and gives 0 to those `leftOut`. */
export function blend(evidence: FeatureValues, weights: Weights, leftOut: number[]): Float32Array {
  const { words } = evidence;
  const both = new Float32Array(2 * words.length);
  DIRECTIONS.forEach((direction, at) =>
    both.set(weigh(evidence, weights[direction], leftOut), at * words.length),
  );
  const { sum } = exponentiate(both);
  const chances = both.slice(0, words.length);
  addScaled(chances, both.subarray(words.length), 1);
  scale(chances, 1 / (sum || 1));
  for (let row = 0; row < words.length; row++)
    if (words[row] > COPIES_FROM) chances[row] += words[row] ** COPY_POWER;
  return scale(chances, 1 / (total(chances) || 1));
}

function weigh(evidence: FeatureValues, weights: Float32Array, leftOut: Iterable<number>): Float32Array {
  const logits = new Float32Array(evidence.words.length).fill(weights[weights.length - 1]);
  const features = Object.values(evidence);
  weights.subarray(0, -1).forEach((weight, feature) => addScaled(logits, features[feature], weight));
  for (const row of leftOut) logits[row] = -Infinity;
  return logits;
}

/** In place: exp(logit − shift), with a shift that keeps it from overflowing. */
function exponentiate(logits: Float32Array): { shift: number; sum: number } {
  let shift = -Number.MAX_VALUE;
  for (let at = 0; at < logits.length; at++) if (logits[at] > shift) shift = logits[at];
  let sum = 0;
  for (let at = 0; at < logits.length; at++) sum += logits[at] = Math.exp(logits[at] - shift);
  return { shift, sum };
}

export function makeExample(
  evidence: FeatureValues,
  answers: Record<Direction, Int32Array>,
  leftOut: number[],
  random: Random,
): Example {
  const right = [...new Set([...answers.citations, ...answers.citers])];
  const logits = weigh(evidence, START, [...leftOut, ...right]);
  const rivals = topIndices(logits, RIVALS);
  for (const row of rivals) logits[row] = -Infinity;
  const bystanders = Array.from({ length: BYSTANDERS }, () => randomInteger(random, logits.length)).filter(
    (row) => logits[row] > -Infinity,
  );
  const rows = [...right, ...rivals, ...bystanders];
  const columns = Object.values(evidence);
  const features = zeros(rows.length, columns.length + 1);
  features.values.fill(1);
  columns.forEach((values, feature) => {
    rows.forEach((row, at) => (features.values[at * features.columns + feature] = values[row]));
  });
  const multiples = new Float32Array(rows.length)
    .fill(logits.length / BYSTANDERS)
    .fill(1, 0, right.length + rivals.length);
  const positions = (linked: Int32Array): Int32Array => linked.map((row) => right.indexOf(row));
  return {
    features,
    multiples,
    right: { citations: positions(answers.citations), citers: positions(answers.citers) },
  };
}

/** Maximises the likelihood of the right documents. Every example counts the same, and is standardised in place. */
export function* fitWeights(examples: Example[]): Steps<Weights> {
  if (examples.length === 0) return FIXED_WEIGHTS;
  const { means, deviations } = standardise(examples.map(({ features }) => features));
  const size = means.length;
  const start = new Float32Array(2 * size).map((_, at) => (START.at(at % size) ?? 0) * deviations[at % size]);
  const objective = (point: Float32Array, gradient: Float32Array): number => {
    let loss = 0;
    point.forEach((weight, at) => {
      loss += (SHRINKAGE * (weight - start[at]) ** 2) / 2;
      gradient[at] = SHRINKAGE * (weight - start[at]);
    });
    for (const example of examples) loss += crossEntropy(example, point, gradient);
    return loss;
  };
  const point = start.slice();
  yield* minimise(objective, point, {
    stage: 'Weighing the evidence',
    iterations: ITERATIONS,
    tolerance: 1e-5,
  });
  const [citations, citers] = [point.subarray(0, size), point.subarray(size)].map((standard) => {
    const weights = standard.map((weight, feature) => weight / deviations[feature]);
    weights[size - 1] -= dot(weights, means);
    return weights;
  });
  return { citations, citers };
}

/** In place, over the rows of all `samples`, and apart from the last column. */
function standardise(samples: DenseMatrix[]): { means: Float64Array; deviations: Float64Array } {
  const { columns } = samples[0];
  const count = total(samples.map(({ rows }) => rows));
  const [means, squares] = [new Float64Array(columns), new Float64Array(columns)];
  for (const { values } of samples) {
    for (let at = 0; at < values.length; at++) {
      means[at % columns] += values[at] / count;
      squares[at % columns] += values[at] ** 2 / count;
    }
  }
  // A feature that hardly varies is not blown up.
  const deviations = squares.map((square, column) => Math.sqrt(Math.max(square - means[column] ** 2, 1e-4)));
  [means[columns - 1], deviations[columns - 1]] = [0, 1];
  for (const { values } of samples)
    for (let at = 0; at < values.length; at++)
      values[at] = (values[at] - means[at % columns]) / deviations[at % columns];
  return { means, deviations };
}

/** `weights` has those of the two directions in a row. Adds its gradient to `gradient`. */
function crossEntropy(
  { features, multiples, right }: Example,
  weights: Float32Array,
  gradient: Float32Array,
): number {
  const { rows, columns, values } = features;
  const logits = new Float32Array(2 * rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let cites = 0;
    let cited = 0;
    for (let feature = 0; feature < columns; feature++, at++) {
      cites += weights[feature] * values[at];
      cited += weights[columns + feature] * values[at];
    }
    logits[row] = cites;
    logits[rows + row] = cited;
  }
  const links = [...right.citations, ...right.citers.map((row) => rows + row)];
  const reached = total(links.map((link) => logits[link])) / links.length;
  const { shift } = exponentiate(logits);
  const errors = logits.map((chance, at) => chance * multiples[at % rows]);
  const sum = total(errors);
  scale(errors, 1 / sum);
  for (const link of links) errors[link] -= 1 / links.length;
  for (let row = 0, at = 0; row < rows; row++) {
    const cites = errors[row];
    const cited = errors[rows + row];
    for (let feature = 0; feature < columns; feature++, at++) {
      gradient[feature] += cites * values[at];
      gradient[columns + feature] += cited * values[at];
    }
  }
  return shift + Math.log(sum) - reached;
}
