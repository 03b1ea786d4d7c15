import { type DenseMatrix, selectDenseRows } from '../../numeric/dense.ts';
import { createRandom } from '../../numeric/random.ts';
import {
  type Combination,
  type ConfidenceBand,
  type EvaluatePredictionRequest,
  type EvaluationRow,
  type ModelName,
  type Pooling,
  type Scores,
} from '../../protocol/prediction.ts';
import { MAX_TRANSDUCTIVE_NODES } from '../../protocol/limits.ts';
import { blendOutputs } from './blend.ts';
import { Comparison, type Fit, type NetworkSettings, titleOf } from './comparison.ts';
import { outputCount, type Problem, selectTargets } from './examples.ts';
import { hasLinks } from './links.ts';
import type { Runtime } from './network/device.ts';
import { classPredictions } from './node-predictions.ts';
import { applyPredictor } from './predictor.ts';
import { withHeadStarts } from './rare-classes.ts';
import { countInBands } from './reliability.ts';
import { meanScores, scoresOf } from './scores.ts';
import { canSelfTrain } from './self-training.ts';
import { protocolSplit } from './splits.ts';

/** A problem whose test scores count only the first `scored` nodes, as the newest window of each series. */
export interface TestProblem extends Problem {
  scored: number;
}

interface Entry extends Omit<EvaluationRow, keyof Scores | 'reliability'> {
  /** None is Skein's own choice. */
  name?: ModelName;
  changes?: Partial<NetworkSettings>;
}

const POOLINGS: Pooling[] = ['last', 'attention'];
const COMBINATIONS: Combination[] = ['last', 'last-two', 'all'];
const LAYERS = [1, 2, 3, 4];
/** The paper studies variants and layers at this share. */
const STUDY_SHARE = 50;

/** The paper's sections 4.3 to 4.6. Each row is a mean over the splits of all test problems. */
export async function evaluate(
  testProblems: TestProblem[],
  request: EvaluatePredictionRequest,
  { devices, task }: Runtime,
): Promise<EvaluationRow[]> {
  const entries = entriesOf(testProblems[0], request);
  const overall = { done: 0, total: testProblems.length * request.splits * entries.length };
  // Each fit counts from zero again, which says nothing of how long the whole will take.
  const runtime: Runtime = {
    devices,
    task: { ...task, step: ({ stage }) => task.step({ stage, ...overall }) },
  };
  const scores = new Map(entries.map((entry) => [entry, [] as Scores[]]));
  const bands = new Map<Entry, ConfidenceBand[]>();
  for (const testProblem of testProblems) {
    const { targets, groups, scored } = testProblem;
    for (const [share, sharing] of Map.groupBy(entries, (entry) => entry.share)) {
      for (let seed = request.seed; seed < request.seed + request.splits; seed++) {
        const split = protocolSplit(targets, groups, share / 100, createRandom(seed));
        const test = split.test.filter((node) => node < scored);
        const comparison = new Comparison(testProblem, split, { ...request, seed }, runtime);
        const tested = new Map<Fit, DenseMatrix>();
        for (const entry of sharing) {
          const { fits, weights, decision } = await comparison.choose(entry.name, entry.changes);
          const members = [];
          for (const fit of fits) {
            const outputs =
              tested.get(fit) ?? selectDenseRows(await outputsOf(fit, testProblem, runtime), test);
            tested.set(fit, outputs);
            members.push(outputs);
          }
          const [blended, known] = [blendOutputs(members, weights), selectTargets(targets, test)];
          scores.get(entry)?.push(scoresOf(withHeadStarts(blended, decision?.headStarts), known));
          if (known.kind === 'classes')
            bands.set(
              entry,
              countInBands(classPredictions(blended, decision), known.values, bands.get(entry)),
            );
          overall.done++;
        }
      }
    }
  }
  return [...scores].map(([entry, all]) => {
    const { study, title, share } = entry;
    return { study, title, share, ...meanScores(all), reliability: bands.get(entry) };
  });
}

async function outputsOf(
  { model }: Fit,
  { nodes, targets }: Problem,
  runtime: Runtime,
): Promise<DenseMatrix> {
  const predictor = { outputs: outputCount(targets), members: [{ model, weight: 1 }] };
  return (await applyPredictor(predictor, nodes, runtime)).outputs;
}

function entriesOf(problem: Problem, { studies, models, shares }: EvaluatePredictionRequest): Entry[] {
  const share = shares.reduce((nearest, other) =>
    Math.abs(other - STUDY_SHARE) < Math.abs(nearest - STUDY_SHARE) ? other : nearest,
  );
  const entries: Entry[] = [
    ...(models ?? suitableModels(problem)).flatMap((name) =>
      shares.map((share): Entry => {
        const row =
          name === 'default' ? { title: 'Default' } : { title: titleOf(name, problem.targets), name };
        return { study: 'models', share, ...row };
      }),
    ),
    ...POOLINGS.flatMap((pooling, first) =>
      COMBINATIONS.map((combination, second): Entry => {
        const title = `LinkedRNN${first + 1}${second + 1} (${pooling}, ${combination})`;
        return { study: 'variants', title, share, name: 'linked-rnn', changes: { pooling, combination } };
      }),
    ),
    ...LAYERS.map((layers): Entry => ({
      study: 'layers',
      title: `M = ${layers}`,
      share,
      name: 'linked-rnn',
      changes: { layers },
    })),
  ];
  return entries.filter(({ study }) => studies.includes(study));
}

function suitableModels(problem: Problem): (ModelName | 'default')[] {
  const { nodes, isForecast } = problem;
  const fitsTables = hasLinks(nodes.graph) && nodes.features.rows <= MAX_TRANSDUCTIVE_NODES;
  return [
    ...(isForecast ? (['last-value', 'robust'] as const) : []),
    ...(['logistic', 'sgc', 'ssgc'] as const),
    ...(fitsTables ? (['node2vec', 'gcn', 'rnn', 'rnn-node2vec', 'rnn-gcn'] as const) : (['rnn'] as const)),
    'linked-rnn',
    ...(canSelfTrain(problem) ? (['self-trained'] as const) : []),
    'default',
  ];
}
