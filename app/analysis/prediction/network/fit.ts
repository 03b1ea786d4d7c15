import { type DenseMatrix, selectDenseRows, zeros } from '../../../numeric/dense.ts';
import { createRandom } from '../../../numeric/random.ts';
import type { CurvePoint } from '../../../protocol/progress.ts';
import { calibratedLoss } from '../blend.ts';
import { joinNodes, type Nodes, outputCount, selectTargets, type Targets } from '../examples.ts';
import { neighbourMean } from '../links.ts';
import { emphasisOf, lossOf } from '../loss.ts';
import { reach, type Sample } from '../sampling.ts';
import { type Architecture, hopsOf, initialWeights, type Weights } from './architecture.ts';
import type { Checkpoint, TrainingSet, Runtime, Optimisation } from './device.ts';

export interface NetworkModel {
  architecture: Architecture;
  weights: Weights;
  /** node2vec's vectors, for every node of the corpus. */
  table?: DenseMatrix;
}

export interface NetworkPlan extends Omit<NetworkModel, 'weights'> {
  title: string;
  optimisation: Optimisation;
  epochs: number;
}

export interface NetworkFit {
  model: NetworkModel;
  validationOutputs: DenseMatrix;
  curve: CurvePoint[];
  /** Goes on from `model` with the validation nodes as training nodes too. */
  finish(): Promise<NetworkModel>;
}

const EPOCHS_PER_CHECK = 5;
/** Training stops once this many epochs have not gained `LEAST_GAIN` of the validation loss. */
const PATIENCE = 20;
const LEAST_GAIN = 0.005;
/** The patience with a network that is still no better than a blind guess, and may be undoing an unlucky start. */
const EARLY_PATIENCE = 60;
const MOST_FINISHING_EPOCHS = 25;

/** Full-batch training with early stopping. If a device fails, the next goes on from the best weights so far. */
export async function fitNetwork(
  nodes: Nodes,
  sample: Sample,
  plan: NetworkPlan,
  { devices, task }: Runtime,
): Promise<NetworkFit> {
  const { architecture, table, title, epochs } = plan;
  const trainingSetFor = trainingSets(nodes, sample, plan);
  const validationTargets = selectTargets(sample.targets, sample.validation);
  const start = initialWeights(architecture, sample.nodes.length, createRandom(plan.optimisation.seed));
  const curve: CurvePoint[] = [];
  const blind = lossOf(zeros(sample.validation.length, architecture.outputs), validationTargets).loss;
  const patienceAt = (loss: number): number => (loss < blind ? PATIENCE : EARLY_PATIENCE);
  let best: (Checkpoint & { loss: number }) | undefined;
  let [epoch, gainedAt, lossToBeat] = [0, 0, Infinity];

  const { weights, validationOutputs } = await devices.use(async (device) => {
    await device.begin(trainingSetFor(sample.training, best?.weights ?? start));
    while (!best || (epoch < epochs && epoch < gainedAt + patienceAt(best.loss))) {
      const loss = finite(await device.epoch());
      const progress = { stage: `Training ${title}`, done: ++epoch, total: epochs };
      if (epoch % EPOCHS_PER_CHECK !== 0 && epoch < epochs) {
        await task.step(progress);
        continue;
      }
      const checkpoint = await device.checkpoint();
      const validation = finite(calibratedLoss(checkpoint.validationOutputs, validationTargets));
      if (!best || validation < best.loss) best = { ...checkpoint, loss: validation };
      if (validation < lossToBeat) [gainedAt, lossToBeat] = [epoch, validation * (1 - LEAST_GAIN)];
      const point = { model: title, epoch, loss, validation };
      curve.push(point);
      await task.step({ ...progress, point });
    }
    return best;
  });

  const finish = (): Promise<NetworkModel> =>
    devices.use(async (device) => {
      const trainingSet = trainingSetFor(joinNodes(sample.training, sample.validation), weights);
      const learningRate = trainingSet.optimisation.learningRate / 2;
      await device.begin({ ...trainingSet, optimisation: { ...trainingSet.optimisation, learningRate } });
      const total = Math.min(MOST_FINISHING_EPOCHS, gainedAt);
      for (let done = 1; done <= total; done++) {
        finite(await device.epoch());
        await task.step({ stage: `Finishing ${title} on all that is known`, done, total });
      }
      return { architecture, table, weights: (await device.checkpoint()).weights };
    });
  return { model: { architecture, table, weights }, validationOutputs, curve, finish };
}

/** What a device needs of a sample, for any training nodes in it. */
export function trainingSets(
  nodes: Nodes,
  sample: Sample,
  { architecture, table, optimisation }: Omit<NetworkPlan, 'title' | 'epochs'>,
): (training: Int32Array, weights: Weights) => TrainingSet {
  const shared = {
    architecture,
    optimisation,
    nodeCount: sample.nodes.length,
    mean: hopsOf(architecture) > 0 ? neighbourMean(sample.graph) : [],
    sequences: architecture.inputs > 0 ? nodes.sequences(sample.nodes) : undefined,
    table: table && selectDenseRows(table, sample.nodes),
    validation: sample.validation,
  };
  return (training, weights) => ({
    ...shared,
    weights,
    training,
    heard: reach(sample.graph, training, architecture.layers),
    ...goalOf(selectTargets(sample.targets, training)),
  });
}

function goalOf(targets: Targets): Pick<TrainingSet, 'expected' | 'emphasis'> {
  const expected = zeros(targets.values.length, outputCount(targets));
  if (targets.kind === 'numbers')
    return { expected: { ...expected, values: targets.values }, emphasis: emphasisOf(targets) };
  targets.values.forEach((known, row) => (expected.values[row * expected.columns + known] = 1));
  return { expected };
}

/** A faulty GPU driver shows as numbers that are none. */
function finite(loss: number): number {
  if (!Number.isFinite(loss)) throw new Error('The loss is not a number.');
  return loss;
}
