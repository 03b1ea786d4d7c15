import { type DenseMatrix, selectDenseRows } from '../../numeric/dense.ts';
import { createRandom } from '../../numeric/random.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_TRANSDUCTIVE_NODES } from '../../protocol/limits.ts';
import {
  type Combination,
  type LearningSettings,
  MODEL_TITLES,
  type ModelName,
} from '../../protocol/prediction.ts';
import type { CurvePoint } from '../../protocol/progress.ts';
import { drive } from '../steps.ts';
import { adjustBlend, blendOutputs, calibratedLoss, chooseBlend } from './blend.ts';
import { fitCalibration } from './calibration.ts';
import { allNodes, outputCount, type Problem, selectTargets, type Split, type Targets } from './examples.ts';
import { chooseForecast } from './forecast/cutoffs.ts';
import { fitForSeries } from './forecast/models.ts';
import { fitLinear, type LinearPlan, MULTI_HOP } from './linear.ts';
import { hasLinks, neighbourMean } from './links.ts';
import { applyNetwork } from './network/apply.ts';
import { type Architecture, hopsOf } from './network/architecture.ts';
import type { Runtime } from './network/device.ts';
import { fitNetwork, type NetworkModel } from './network/fit.ts';
import type { Decision } from './node-predictions.ts';
import { node2vecTables } from './node2vec.ts';
import type { Model } from './predictor.ts';
import { chooseHeadStarts } from './rare-classes.ts';
import { type Sample, sampleAround } from './sampling.ts';
import { canSelfTrain, fitSelfTrained } from './self-training.ts';

export interface Fit {
  name: ModelName;
  model: Model;
  validationOutputs: DenseMatrix;
  curve: CurvePoint[];
  seconds: number;
  /** The model after it has learnt from the validation nodes too. */
  finish(): Promise<Model>;
}

export interface Choice {
  fits: Fit[];
  /** For each fit, by which its outputs are multiplied and summed. */
  weights: number[];
  /** For classes. */
  decision?: Decision;
}

type Fitted = Omit<Fit, 'name' | 'seconds'>;
type NetworkName = Exclude<ModelName, keyof typeof LINEAR_HOPS | 'self-trained' | 'last-value' | 'robust'>;
export type NetworkSettings = Pick<LearningSettings, 'pooling' | 'layers' | 'combination' | 'sample'>;

const LINEAR_HOPS = { logistic: [1], sgc: [0, 0, 1], ssgc: MULTI_HOP };

/** Where the default for labels starts from. Picking among all models on a few dozen examples does worse. */
const LABEL_BLEND: Partial<Record<ModelName, number>> = { 'self-trained': 0.75, 'linked-rnn': 0.25 };

const NETWORKS: Record<NetworkName, Partial<Architecture>> = {
  'linked-rnn': {},
  rnn: { layers: 0 },
  node2vec: { inputs: 0, layers: 0, table: 'given' },
  gcn: { inputs: 0, layers: 0, table: 'gcn' },
  'rnn-node2vec': { layers: 0, table: 'given' },
  'rnn-gcn': { layers: 0, table: 'gcn' },
};

export const CANDIDATES = {
  text: { hidden: 100, learningRate: 0.01, decay: 5e-3, dropout: 0.7 },
  // A step of a series has no redundant inputs to drop.
  series: { hidden: 32, learningRate: 0.01, decay: 1e-3, dropout: 0 },
};

/** A narrow network learns nothing if dropout leaves it fewer. */
const FEWEST_KEPT_UNITS = 24;

/** The most nodes that a fit reads. A network that Skein tries unasked gets fewer, to keep the wait short. */
const SAMPLE = { linear: 50_000, named: 50_000, unasked: 6000, checked: 30_000 };

/** Fits models on one split, each once. */
export class Comparison {
  readonly validationTargets: Targets;
  private readonly problem: Problem;
  private readonly split: Split;
  private readonly settings: LearningSettings;
  private readonly runtime: Runtime;
  private readonly recipe: (typeof CANDIDATES)['text'];
  private readonly fits = new Map<string, Fit>();

  constructor(problem: Problem, split: Split, settings: LearningSettings, runtime: Runtime) {
    this.validationTargets = selectTargets(problem.targets, split.validation);
    this.problem = problem;
    this.split = split;
    this.settings = settings;
    this.runtime = runtime;
    const recipe = CANDIDATES[problem.nodes.wordVectors ? 'text' : 'series'];
    const { hidden = recipe.hidden } = settings;
    const dropout = Math.min(recipe.dropout, Math.max(0, 1 - FEWEST_KEPT_UNITS / hidden));
    this.recipe = { ...recipe, hidden, dropout };
  }

  /** One model with its calibration or, with no name, the best or a blend of the quick ones and LinkedRNN. */
  async choose(name?: ModelName, changes: Partial<NetworkSettings> = {}): Promise<Choice> {
    const sample = this.settings.sample ?? (name ? SAMPLE.named : SAMPLE.unasked);
    const fits: Fit[] = [];
    for (const candidate of name ? [name] : this.candidates()) {
      fits.push(await this.fit(candidate, { ...this.settings, sample, ...changes }));
    }
    const { windows } = this.problem;
    if (windows && this.validationTargets.kind === 'numbers') {
      const cuts = this.split.validation.map((node) => windows[node].cut);
      return { fits, weights: chooseForecast(fits, this.validationTargets, cuts) };
    }
    const outputs = fits.map(({ validationOutputs }) => validationOutputs);
    const known = this.validationTargets;
    const weights =
      !name && canSelfTrain(this.problem)
        ? adjustBlend(
            outputs,
            fits.map((fit) => LABEL_BLEND[fit.name] ?? 0),
            known,
          )
        : chooseBlend(outputs, known);
    if (known.kind === 'numbers') return { fits, weights };
    const logits = blendOutputs(outputs, weights);
    const training = selectTargets(this.problem.targets, this.split.training);
    const headStarts = name ? undefined : chooseHeadStarts(training, logits, known);
    return { fits, weights, decision: { headStarts, calibration: fitCalibration(logits, known) } };
  }

  private candidates(): ModelName[] {
    const { nodes, isForecast } = this.problem;
    const linear: ModelName[] = hasLinks(nodes.graph) ? ['logistic', 'sgc', 'ssgc'] : ['logistic', 'ssgc'];
    if (canSelfTrain(this.problem)) linear.push('self-trained');
    return [...(isForecast ? (['last-value', 'robust'] as const) : []), ...linear, 'linked-rnn'];
  }

  private async fit(name: ModelName, settings: NetworkSettings = this.settings): Promise<Fit> {
    const architecture =
      name in NETWORKS ? await this.architectureOf(name as NetworkName, settings) : undefined;
    const size = Math.min(
      this.problem.targets.values.length,
      (architecture && settings.sample) ?? SAMPLE.linear,
    );
    const key = JSON.stringify([name, architecture, size]);
    const known = this.fits.get(key);
    if (known) return known;

    const started = performance.now();
    const fitted = architecture ? await this.network(name, architecture, size) : await this.quick(name, size);
    const fit = { ...fitted, name, seconds: (performance.now() - started) / 1000 };
    this.fits.set(key, fit);
    return fit;
  }

  private async quick(name: ModelName, size: number): Promise<Fitted> {
    if (name === 'self-trained') return this.selfTrained(size);
    if (name === 'last-value' || name === 'robust')
      return fitForSeries(name, this.problem, this.split, this.runtime);
    const { nodes } = this.problem;
    const hops = LINEAR_HOPS[name as keyof typeof LINEAR_HOPS];
    const wordVectors = name === 'ssgc' ? nodes.wordVectors : undefined;
    const plan = { hops, wordVectors, stage: `Fitting ${titleOf(name, this.problem.targets)}` };
    const { task } = this.runtime;
    const fit = await drive(fitLinear(nodes.features, this.sample(hops.length - 1, size), plan), task);
    return {
      model: { linear: fit.model },
      validationOutputs: fit.validationOutputs,
      curve: [],
      finish: async () => ({ linear: await drive(fit.finish(), task) }),
    };
  }

  private async selfTrained(size: number): Promise<Fitted> {
    const { wordVectors } = this.problem.nodes;
    const title = MODEL_TITLES['self-trained'];
    if (!wordVectors || !canSelfTrain(this.problem))
      throw new SkeinError('usage', `${title} predicts only labels, from text: choose another model.`, {
        settings: [{ name: 'model' }],
      });
    const { task } = this.runtime;
    const plan = {
      wordVectors,
      stage: `Fitting ${title}`,
      sample: (hops: number) => this.sample(hops, size),
      random: createRandom(this.settings.seed),
    };
    const fit = await drive(fitSelfTrained(this.problem, this.split, plan), task);
    return {
      model: { selfTrained: fit.model },
      validationOutputs: fit.validationOutputs,
      curve: [],
      finish: async () => ({ selfTrained: await drive(fit.finish(), task) }),
    };
  }

  private async network(name: ModelName, architecture: Architecture, size: number): Promise<Fitted> {
    const { nodes, targets } = this.problem;
    const { epochs, seed } = this.settings;
    const title = MODEL_TITLES[name];
    if (architecture.table !== 'none') checkTransductive(this.problem, title);
    const table = architecture.table === 'given' ? await this.bestTable() : undefined;
    const sample =
      architecture.table === 'gcn'
        ? { ...this.split, nodes: allNodes(targets.values.length), graph: nodes.graph, targets }
        : this.sample(hopsOf(architecture), size);
    const optimisation = { ...this.recipe, seed };
    const fit = await fitNetwork(
      nodes,
      sample,
      { architecture, table, title, optimisation, epochs },
      this.runtime,
    );
    const isThinned = architecture.layers > 0 && size < Math.min(targets.values.length, SAMPLE.checked);
    return {
      model: { network: fit.model },
      validationOutputs: isThinned ? await this.validateWidely(fit.model) : fit.validationOutputs,
      curve: fit.curve,
      finish: async () => ({ network: await fit.finish() }),
    };
  }

  /** A small sample leaves out neighbours that the network will hear when it predicts, so it is judged on a wider one. */
  private async validateWidely(model: NetworkModel): Promise<DenseMatrix> {
    const { nodes, targets } = this.problem;
    const options = {
      hops: model.architecture.layers,
      size: SAMPLE.checked,
      random: createRandom(this.settings.seed),
    };
    const sample = sampleAround(nodes.graph, targets, { ...this.split, training: allNodes(0) }, options);
    const source = {
      graph: sample.graph,
      sequences: (some: Int32Array) => nodes.sequences(some.map((node) => sample.nodes[node])),
    };
    const { outputs } = await applyNetwork(model, source, neighbourMean(sample.graph), this.runtime);
    return selectDenseRows(outputs, sample.validation);
  }

  private async architectureOf(name: NetworkName, settings: NetworkSettings): Promise<Architecture> {
    const { nodes, targets } = this.problem;
    return {
      inputs: nodes.stepWidth,
      hidden: this.recipe.hidden,
      outputs: outputCount(targets),
      pooling: settings.pooling,
      layers: settings.layers,
      combination: name === 'linked-rnn' ? (settings.combination ?? (await this.bestCombination())) : 'last',
      table: 'none',
      ...NETWORKS[name],
    };
  }

  /** The linear models tell in a second whether neighbours say more than a node's own sequence does. */
  private async bestCombination(): Promise<Combination> {
    const lossOf = async (name: ModelName): Promise<number> =>
      calibratedLoss((await this.fit(name)).validationOutputs, this.validationTargets);
    if (this.problem.isForecast) return 'all';
    return (await lossOf('sgc')) <= (await lossOf('logistic')) ? 'last' : 'all';
  }

  /** node2vec's p and q, chosen on validation by a linear model. */
  private async bestTable(): Promise<DenseMatrix> {
    const { graph } = this.problem.nodes;
    const { task } = this.runtime;
    const tried = [];
    for (const table of await drive(node2vecTables(graph, this.recipe.hidden), task)) {
      const plan: LinearPlan = { hops: [1], stage: 'Choosing the walks of node2vec' };
      const fit = await drive(fitLinear(sparseOf(table), this.sample(0, SAMPLE.linear), plan), task);
      tried.push({ table, loss: calibratedLoss(fit.validationOutputs, this.validationTargets) });
    }
    return tried.reduce((best, other) => (other.loss < best.loss ? other : best)).table;
  }

  private sample(hops: number, size: number): Sample {
    const { nodes, targets } = this.problem;
    return sampleAround(nodes.graph, targets, this.split, {
      hops,
      size,
      random: createRandom(this.settings.seed),
    });
  }
}

export function titleOf(name: ModelName, { kind }: Targets): string {
  return name === 'logistic' && kind === 'numbers' ? 'Ridge regression' : MODEL_TITLES[name];
}

function sparseOf({ rows, columns, values }: DenseMatrix): SparseMatrix {
  const offsets = allNodes(rows + 1).map((row) => row * columns);
  return { rows, columns, offsets, indices: allNodes(values.length).map((at) => at % columns), values };
}

function checkTransductive({ nodes }: Problem, title: string): void {
  if (!hasLinks(nodes.graph)) {
    throw new SkeinError(
      'input',
      `${title} learns from links, and this project has none: choose another model.`,
    );
  }
  if (nodes.features.rows > MAX_TRANSDUCTIVE_NODES) {
    const limit = MAX_TRANSDUCTIVE_NODES.toLocaleString('en-US');
    throw new SkeinError(
      'limit',
      `${title} holds a vector for each document, and so at most ${limit}: choose linked-rnn.`,
    );
  }
}
