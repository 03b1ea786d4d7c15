import type { DenseMatrix } from '../../numeric/dense.ts';
import { outputCount, type Targets } from './examples.ts';
import { scoresOf } from './scores.ts';

/** The powers of a class's rarity by which its odds may be raised, strongest first (Menon et al., 2021). */
const STRENGTHS = [0.4, 0.3, 0.15];
/** The share of right answers on validation that may be given up for rare classes. */
const MOST_LOST = 0.02;

function classCounts(targets: Targets): Float32Array {
  const counts = new Float32Array(outputCount(targets));
  for (const known of targets.values) counts[known]++;
  return counts;
}

export function logFrequencies(targets: Targets): Float32Array {
  return classCounts(targets).map((count) => Math.log(Math.max(count, 1) / targets.values.length));
}

/** A weight for each example, 1 on average, under which every class counts the same. */
export function balancingWeights(targets: Targets): Float32Array {
  const counts = classCounts(targets);
  const present = counts.filter((count) => count > 0).length;
  return targets.values.map((known) => targets.values.length / present / counts[known]);
}

/**
 * What is added to each class's logit when a label is picked, so that a rare class wins a close call.
 * It never enters a confidence, which stays the probability of the label that was picked.
 */
export function chooseHeadStarts(
  training: Targets,
  logits: DenseMatrix,
  validation: Targets,
): Float32Array | undefined {
  const rightWith = (headStarts?: Float32Array): number =>
    scoresOf(withHeadStarts(logits, headStarts), validation).microF1 ?? 0;
  const frequencies = logFrequencies(training);
  return STRENGTHS.map((strength) => frequencies.map((frequency) => -strength * frequency)).find(
    (headStarts) => rightWith(headStarts) >= rightWith() - MOST_LOST,
  );
}

export function withHeadStarts(logits: DenseMatrix, headStarts?: Float32Array): DenseMatrix {
  if (!headStarts) return logits;
  return { ...logits, values: logits.values.map((logit, at) => logit + headStarts[at % logits.columns]) };
}
