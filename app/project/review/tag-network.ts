// LinkedRNN on one tag, against the linear ranker.

import { Comparison } from '../../analysis/prediction/comparison.ts';
import type { Nodes, Problem, Split } from '../../analysis/prediction/examples.ts';
import type { Runtime } from '../../analysis/prediction/network/device.ts';
import { applyPredictor } from '../../analysis/prediction/predictor.ts';
import { protocolSplit, validationSplit } from '../../analysis/prediction/splits.ts';
import { contest } from '../../analysis/review/contest.ts';
import type { ReviewRanker } from '../../analysis/review/ranker.ts';
import { createRandom } from '../../numeric/random.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { TrainRequest } from '../../protocol/prediction.ts';
import type { HeldOutScores } from '../../protocol/tag-queue.ts';
import type { TagExamples } from './examples.ts';

/** Of what is not held out; the rest stops the training. */
const TRAINING_SHARE = 0.75;
const FEWEST_HELD_OUT = 3;
/** It trains beside the review, so it is kept small. */
const SAMPLE = 6000;

export interface NetworkSetting {
  nodes: Nodes;
  groups: Int32Array;
  request: TrainRequest;
  runtime: Runtime;
}

/** The log-odds of the tag, for every row. */
async function networkScores(
  problem: Problem,
  split: Split,
  { request, runtime }: NetworkSetting,
  { isFinal }: { isFinal: boolean },
): Promise<Float32Array> {
  const settings = { ...request, sample: request.sample ?? SAMPLE };
  const [fit] = (await new Comparison(problem, split, settings, runtime).choose('linked-rnn')).fits;
  const members = [{ model: isFinal ? await fit.finish() : fit.model, weight: 1 }];
  const { rows, values } = (await applyPredictor({ outputs: 2, members }, problem.nodes, runtime)).outputs;
  return Float32Array.from({ length: rows }, (_, row) => values[2 * row + 1] - values[2 * row]);
}

/** Undefined where the decisions lie in too few threads to hold any out. */
function splitThreeWays(
  { targets, groups }: Problem,
  seed: number,
): ReturnType<typeof protocolSplit> | undefined {
  try {
    return protocolSplit(targets, groups, TRAINING_SHARE, createRandom(seed));
  } catch (error) {
    if (error instanceof SkeinError) return undefined;
    throw error;
  }
}

/** There are `scores` only where LinkedRNN won. It has then learnt from every decision. */
export async function tryNetwork(
  ranker: ReviewRanker,
  { yes, no, passedOver }: TagExamples,
  setting: NetworkSetting,
): Promise<{ heldOut: HeldOutScores; scores?: Float32Array } | undefined> {
  const { nodes, groups, request } = setting;
  const values = new Float32Array(groups.length).fill(NaN);
  for (const row of [...no, ...passedOver]) values[row] = 0;
  for (const row of yes) values[row] = 1;
  const problem: Problem = {
    nodes,
    groups,
    targets: { kind: 'classes', values, classCount: 2 },
    isForecast: false,
  };
  const split = splitThreeWays(problem, request.seed);
  if (!split) return undefined;
  const having = (value: number, rows: Iterable<number>): number[] =>
    [...rows].filter((row) => values[row] === value);
  const [positives, negatives] = [having(1, split.test), having(0, split.test)];
  if (Math.min(positives.length, negatives.length) < FEWEST_HELD_OUT) return undefined;

  const known = [...split.training, ...split.validation];
  const { holder, challenger, isWon } = contest(
    ranker.score({ positives: having(1, known), negatives: having(0, known) }),
    await networkScores(problem, split, setting, { isFinal: false }),
    positives,
    negatives,
  );
  const heldOut = { decisions: split.test.length, linear: holder, network: challenger };
  if (!isWon) return { heldOut };
  const whole = validationSplit(problem.targets, groups, createRandom(request.seed));
  return { heldOut, scores: await networkScores(problem, whole, setting, { isFinal: true }) };
}
