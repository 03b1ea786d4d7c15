import { zeros } from '../../../numeric/dense.ts';
import { createRandom, randomInteger } from '../../../numeric/random.ts';
import { emptySparse, fromEntries } from '../../../numeric/sparse.ts';
import { allNodes } from '../examples.ts';
import { neighbourMean, neighboursFrom } from '../links.ts';
import { type Architecture, initialWeights } from '../network/architecture.ts';
import type { TrainingSet } from '../network/device.ts';

export interface Sizes {
  sequences: number;
  links: number;
  meanLength: number;
  longest: number;
}

/** Sequences and links without their vectors, as plain JSON that another program can read too. */
export interface Shape {
  lengths: number[];
  sources: number[];
  targets: number[];
  classes: number[];
  /** So many of the first nodes train. */
  training: number;
}

const CLASSES = 10;
const TRAINING_SHARE = 0.35;

export function randomShape({ sequences, links, meanLength, longest }: Sizes): Shape {
  const random = createRandom(0);
  const draw = (length: number, bound: number): number[] =>
    Array.from({ length }, () => randomInteger(random, bound));
  const chance = (meanLength - 1) / (longest - 1);
  const binomial = (): number =>
    Array.from({ length: longest - 1 }, random).filter((value) => value < chance).length;
  const sources = draw(links, sequences);
  return {
    lengths: Array.from({ length: sequences }, () => 1 + binomial()),
    sources,
    targets: sources.map((source) => (source + 1 + randomInteger(random, sequences - 1)) % sequences),
    classes: draw(sequences, CLASSES),
    training: Math.round(sequences * TRAINING_SHARE),
  };
}

/** A LinkedRNN with attention and two link layers, on seeded random steps of `width` values. */
export function trainingSetOf(
  { lengths, sources, targets, classes, training }: Shape,
  width: number,
): TrainingSet {
  const architecture: Architecture = {
    inputs: width,
    hidden: width,
    outputs: CLASSES,
    pooling: 'attention',
    layers: 2,
    combination: 'last',
    table: 'none',
  };
  const count = lengths.length;
  const random = createRandom(0);
  const offsets = new Int32Array(count + 1);
  lengths.forEach((length, node) => (offsets[node + 1] = offsets[node] + length));
  const steps = zeros(offsets[count], width);
  for (let at = 0; at < steps.values.length; at++) steps.values[at] = random() - 0.5;
  const expected = zeros(training, CLASSES);
  for (let node = 0; node < training; node++) expected.values[node * CLASSES + classes[node]] = 1;
  const neighbours = neighboursFrom(fromEntries(count, count, sources, targets), 'both');
  return {
    architecture,
    optimisation: { learningRate: 0.01, decay: 5e-3, dropout: 0.5, seed: 0 },
    weights: initialWeights(architecture, count, random),
    nodeCount: count,
    mean: neighbourMean({ neighbours, hyperedges: emptySparse(0, count) }),
    sequences: { offsets, steps },
    heard: allNodes(count),
    training: allNodes(training),
    validation: allNodes(count).slice(training),
    expected,
  };
}
