// The blend is a softmax over all documents of a weighted sum of features. What a text cites and what would cite it
// look different, so each direction has its own weights, and the two distributions are averaged.

import { type DenseMatrix, dot, total, zeros } from '../../numeric/dense.ts';
import { type Random, randomInteger } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { addScaled, minimise } from '../prediction/lbfgs.ts';
import type { Steps } from '../steps.ts';
import { type Feature, FEATURES, type FeatureValues } from './features.ts';
import { scale } from './vectors.ts';

export const DIRECTIONS = ['citations', 'citers'] as const;
type Direction = (typeof DIRECTIONS)[number];

/** One weight for each feature. */
export type Weights = Record<Direction, Float32Array>;

/** A held-out text against a sample of the documents, which begins with those that it is linked to. */
export interface Example {
  /** sample × features */
  features: DenseMatrix;
  /** How many documents each row stands for. */
  multiples: Float32Array;
  right: number;
}

const NAMES = Object.keys(FEATURES) as Feature[];
const PRIOR = Float32Array.from(Object.values(FEATURES));
export const FIXED_WEIGHTS: Weights = { citations: PRIOR, citers: PRIOR };

/** An example holds the likeliest wrong documents, and a random few for all the others. */
const RIVALS = 150;
const BYSTANDERS = 150;
/** Holds the weights near `PRIOR` where there are few examples. */
const SHRINKAGE = 0.5;

/**
 * Near copies seldom cite each other, so the links teach nothing about them, and yet they must come first. Each
 * document gets its cosine to this power on top: 1 for a copy, 0.07 at 0.8, and next to nothing below that.
 */
const COPY_POWER = 12;
const COPIES_FROM = 0.4;

/** The mean of one distribution for each of `weightings`. It adds up to 1, and gives 0 to those `leftOut`. */
export function blend(evidence: FeatureValues, weightings: Float32Array[], leftOut: number[]): Float32Array {
  const { words } = evidence;
  const chances = new Float32Array(words.length);
  for (const weights of weightings) {
    const logits = weigh(evidence, weights, leftOut);
    addScaled(chances, logits, 1 / weightings.length / (exponentiate(logits).sum || 1));
  }
  for (let row = 0; row < words.length; row++)
    if (words[row] > COPIES_FROM) chances[row] += words[row] ** COPY_POWER;
  return scale(chances, 1 / (total(chances) || 1));
}

function weigh(evidence: FeatureValues, weights: Float32Array, leftOut: Iterable<number>): Float32Array {
  const logits = new Float32Array(evidence.words.length);
  NAMES.forEach((name, feature) => addScaled(logits, evidence[name], weights[feature]));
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
  right: Int32Array,
  leftOut: number[],
  random: Random,
): Example {
  const logits = weigh(evidence, PRIOR, [...leftOut, ...right]);
  const rivals = topIndices(logits, RIVALS);
  for (const row of rivals) logits[row] = -Infinity;
  const bystanders = Array.from({ length: BYSTANDERS }, () => randomInteger(random, logits.length)).filter(
    (row) => logits[row] > -Infinity,
  );
  const rows = [...right, ...rivals, ...bystanders];
  const features = zeros(rows.length, NAMES.length);
  NAMES.forEach((name, feature) => {
    rows.forEach((row, at) => (features.values[at * NAMES.length + feature] = evidence[name][row]));
  });
  const multiples = new Float32Array(rows.length)
    .fill(logits.length / BYSTANDERS)
    .fill(1, 0, right.length + rivals.length);
  return { features, multiples, right: right.length };
}

/** Maximises the likelihood of the right documents. Every example counts the same. */
export function* fitWeights(examples: Example[]): Steps<Float32Array> {
  const weights = PRIOR.slice();
  const objective = (point: Float32Array, gradient: Float32Array): number => {
    let loss = 0;
    point.forEach((weight, feature) => {
      loss += (SHRINKAGE * (weight - PRIOR[feature]) ** 2) / 2;
      gradient[feature] = SHRINKAGE * (weight - PRIOR[feature]);
    });
    for (const example of examples) loss += crossEntropy(example, point, gradient);
    return loss;
  };
  yield* minimise(objective, weights, { stage: 'Weighing the evidence', iterations: 100, tolerance: 1e-5 });
  return weights;
}

/** Adds its gradient to `gradient`. */
function crossEntropy(
  { features, multiples, right }: Example,
  weights: Float32Array,
  gradient: Float32Array,
): number {
  const { rows, columns, values } = features;
  const logits = new Float32Array(rows);
  let loss = 0;
  for (let row = 0; row < rows; row++) {
    let logit = 0;
    for (let feature = 0; feature < columns; feature++)
      logit += weights[feature] * values[row * columns + feature];
    logits[row] = logit;
    if (row < right) loss -= logit / right;
  }
  const { shift } = exponentiate(logits);
  const sum = dot(logits, multiples);
  for (let row = 0; row < rows; row++) {
    const error = (logits[row] * multiples[row]) / sum - (row < right ? 1 / right : 0);
    for (let feature = 0; feature < columns; feature++)
      gradient[feature] += error * values[row * columns + feature];
  }
  return loss + shift + Math.log(sum);
}
