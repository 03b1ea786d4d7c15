import { z } from 'zod';
import { rowId } from './filter.ts';
import { type Forecast, type ForecastErrors, forecastListing, type ForecastPage } from './forecasts.ts';
import type { MethodMap } from './method.ts';
import type { CurvePoint } from './progress.ts';
import type { TagTraining } from './tag-queue.ts';

export const MODEL_TITLES = {
  'linked-rnn': 'LinkedRNN',
  rnn: 'RNN',
  node2vec: 'node2vec',
  gcn: 'GCN',
  'rnn-node2vec': 'RNN-node2vec',
  'rnn-gcn': 'RNN-GCN',
  logistic: 'Logistic regression',
  sgc: 'SGC',
  ssgc: 'Multi-hop SGC',
  'self-trained': 'Self-trained SGC',
  'last-value': 'Last value',
  robust: 'Robust regression',
};
export type ModelName = keyof typeof MODEL_TITLES;
export const SERIES_MODELS: ModelName[] = ['last-value', 'robust'];
const modelName = z.enum(Object.keys(MODEL_TITLES) as ModelName[]);

/** In the order in which they are tried. */
export const BACKEND_TITLES = { cuda: 'CUDA', webgpu: 'WebGPU', cpu: 'Native CPU', wasm: 'WebAssembly' };
export type BackendName = keyof typeof BACKEND_TITLES;

const pooling = z.enum(['last', 'attention']);
const combination = z.enum(['last', 'last-two', 'all']);
const linkDirection = z.enum(['both', 'cited', 'citing']);
export type Pooling = z.output<typeof pooling>;
export type Combination = z.output<typeof combination>;
export type LinkDirection = z.output<typeof linkDirection>;

function advanced<Schema extends z.ZodType>(schema: Schema, label: string, help: string): Schema {
  return schema.meta({ label, help, advanced: true });
}

const backend = advanced(
  z.enum(Object.keys(BACKEND_TITLES) as BackendName[]).optional(),
  'Backend',
  'Where networks run. Left out, the fastest that works.',
);

const learning = z.object({
  target: z.enum(['label', 'next-value', 'column']).optional().meta({
    label: 'Predict',
    help: 'Labels, the next value of each series, or a column of numbers. Left out, labels if there are any.',
  }),
  column: z.string().min(1).optional().meta({ label: 'Column', help: 'The column of numbers to predict.' }),
  seed: advanced(rowId.default(0), 'Seed', 'The same seed gives the same result on the same backend.'),
  backend,
  links: advanced(
    linkDirection.default('both'),
    'Links',
    'Whether a document learns from those it cites, those citing it, or both.',
  ),
  pooling: advanced(
    pooling.default('attention'),
    'Pooling',
    'How the steps of a sequence become one vector.',
  ),
  layers: advanced(z.int().min(1).max(8).default(2), 'Link layers', 'How many links away LinkedRNN looks.'),
  combination: advanced(
    combination.optional(),
    'Combination',
    'Which link layers reach the output. Left out, Skein chooses on validation.',
  ),
  hidden: advanced(
    z.int().min(2).max(256).optional(),
    'Hidden size',
    'The length of each learnt vector. Left out, 100 for text and 32 for series.',
  ),
  epochs: advanced(z.int().min(1).max(5000).default(150), 'Epochs', 'The most that a network trains for.'),
  sample: advanced(
    z.int().min(100).max(100_000).optional(),
    'Sample',
    'The most documents that a network trains on. All are predicted.',
  ),
});
export type LearningSettings = z.output<typeof learning>;

export const trainRequest = z.object({
  model: modelName.optional().meta({
    label: 'Model',
    help: 'Left out, Skein compares several on validation and uses the best or a blend.',
  }),
  tag: z
    .array(z.string())
    .optional()
    .meta({ label: 'Tag', help: 'Learn this tag, against what was reviewed and not given it.' }),
  query: z
    .string()
    .optional()
    .meta({ label: 'Search', help: 'With a tag: a search to start from, until there are examples.' }),
  /** The model serves the tags' queue alone. */
  forQueue: z.boolean().optional(),
  ...learning.shape,
});
export type TrainRequest = z.output<typeof trainRequest>;

export const predictRequest = z.object({
  model: rowId
    .optional()
    .meta({ label: 'Model', help: 'The number of a saved model. Left out, the latest.' }),
  backend,
});

export const evaluatePredictionRequest = z.object({
  studies: z
    .array(z.enum(['models', 'variants', 'layers']))
    .min(1)
    .default(['models', 'variants', 'layers'])
    .meta({
      label: 'Studies',
      help: 'The table of models, the six variants, the sweep over layers. Left out, all.',
    }),
  models: z
    .array(z.enum([...modelName.options, 'default']))
    .optional()
    .meta({ label: 'Models', help: 'Only these rows of the table of models.' }),
  shares: z.array(z.int().min(1).max(99)).min(1).default([10, 30, 50, 70]).meta({
    label: 'Training shares',
    help: 'Per cent of the non-test labels. Left out, 10, 30, 50 and 70.',
  }),
  splits: z
    .int()
    .min(1)
    .max(100)
    .default(3)
    .meta({ label: 'Splits', help: 'Scores are means of this many.' }),
  cutoffs: advanced(
    z.array(rowId).min(1).default([0]),
    'Cut-offs',
    'For series: how many of the last steps to leave out. Scores are means over these.',
  ),
  ...learning.shape,
});
export type EvaluatePredictionRequest = z.output<typeof evaluatePredictionRequest>;

export type Target = NonNullable<LearningSettings['target']>;

/** F1 for labels; for numbers, the mean squared error in their own units. */
export interface Scores {
  microF1?: number;
  macroF1?: number;
  mse?: number;
}

/** One row of the table of models, scored on the validation documents. */
export interface CandidateView extends Scores {
  name: ModelName;
  title: string;
  /** For series: the mean absolute error, in their own units. */
  meanError?: number;
  /** Its part of the prediction, from 0 to 1. */
  share: number;
  seconds: number;
}

export interface Confusion {
  classes: string[];
  /** The ids of the validation documents, by [known][predicted]. */
  documents: number[][][];
}

export interface ModelRecord {
  /** Such as `LinkedRNN` or `Blend of LinkedRNN (60%) and SGC (40%)`. */
  description: string;
  target: Target | 'tag';
  request: TrainRequest;
  /** Only for tags. */
  tags?: TagTraining[];
  /** Empty for numbers. */
  classes: string[];
  candidates: CandidateView[];
  /** Of what predicts, on the validation documents, before it learnt from those too. */
  scores: Scores;
  curve: CurvePoint[];
  training: number;
  validation: number;
  /** For numbers, a confidence is the chance that the true value is within this of the prediction. */
  tolerance?: number;
  /** For series. */
  forecastErrors?: ForecastErrors;
  /** What they are forecast for, such as `step 61` or `2020-05-13`. */
  nextStep?: string;
  /** Where the networks ended their training. Null where only linear models ran, which need none. */
  backend: BackendName | null;
  device: string | null;
  version: string;
  inputHash: string;
  seconds: number;
  /** Where an earlier model predicted again without training. */
  reuses?: number;
}

export interface ModelView extends ModelRecord {
  id: number;
  at: string;
  predictions: number;
  /** Documents that were imported since. `predict` covers them. */
  newer: number;
  /** Its forecasts are for steps whose values have been imported since. */
  seriesGrew: boolean;
}

export interface WeighedSentence {
  field: 'title' | 'text' | 'attachment';
  /** The file's name. */
  attachment?: string;
  /** In the text of that field, in UTF-16 code units. */
  start: number;
  end: number;
  text: string;
  /** Its share of the attention. */
  weight: number;
}

export interface InfluentialNeighbour {
  document: number;
  /** Its weight in the document's neighbourhood times its support for the prediction, from 0 to 1. */
  pull: number;
}

export interface Explanation {
  model: number;
  predicted: string | number;
  /** Null for a tag, whose scores only rank. */
  confidence: number | null;
  /** For labels: the likeliest others. */
  alternatives: { label: string; probability: number }[];
  /** For numbers: nine in ten true values fall in here. */
  interval: [number, number] | null;
  forecast?: Forecast;
  /** Most first. Empty where no network with attention was trained. */
  sentences: WeighedSentence[];
  neighbours: InfluentialNeighbour[];
}

/** What a project offers to learn. */
export interface TargetsView {
  labels: { label: string; count: number }[];
  series: number;
  /** Columns that hold numbers. */
  columns: string[];
}

/** The test predictions whose confidence is at least `from` and below `to`. */
export interface ConfidenceBand {
  from: number;
  to: number;
  count: number;
  /** The sum of their confidences: how many should be right. */
  expected: number;
  right: number;
}

export interface EvaluationRow extends Scores {
  study: EvaluatePredictionRequest['studies'][number];
  title: string;
  /** Per cent. */
  share: number;
  /** For labels, summed over the splits. */
  reliability?: ConfidenceBand[];
}

export interface PredictionEvaluation {
  target: Target;
  splits: number;
  backend: BackendName | null;
  rows: EvaluationRow[];
}

export type Quantity = 'losses' | 'gradients' | 'predictions';

/** The same seeded training on a GPU and on the processor. */
export interface Agreement {
  agrees: boolean;
  tolerance: number;
  /** The largest relative difference of each, or null where the GPU gave no numbers. */
  differences: Record<Quantity, number | null> | null;
  /** Why the GPU did not finish, in which case there are no differences. */
  failure: string | null;
}

export interface BackendStatus {
  name: BackendName;
  title: string;
  available: boolean;
  /** The first available one, except that WebGPU in software is used only when named. */
  automatic: boolean;
  device: string | null;
  /** Why it is not available or not chosen, and what to do about it. */
  reason: string | null;
  remedy: string | null;
  /** Where it was compared with the processor. One that does not agree is not available. */
  agreement: Agreement | null;
}

const ofModel = z.object({ model: rowId.optional() });

/** `model` is the latest by default. */
export const predictionMethods = {
  'models.targets': { params: z.object({}), result: z.custom<TargetsView>() },
  /** Newest first. */
  'models.list': { params: z.object({}), result: z.custom<ModelView[]>() },
  'models.get': { params: ofModel, result: z.custom<ModelView | null>() },
  /** Null for numbers. */
  'models.confusion': { params: ofModel, result: z.custom<Confusion | null>() },
  /** Null where the model has none. */
  'models.forecasts': {
    params: ofModel.extend(forecastListing.shape),
    result: z.custom<ForecastPage | null>(),
  },
  'models.explain': { params: ofModel.extend({ document: rowId }), result: z.custom<Explanation | null>() },
} satisfies MethodMap;

export const predictionJobs = {
  train: { params: trainRequest, result: z.custom<ModelView>() },
  /** Predicts every document, later imports too, and saves that as a new model. */
  predict: { params: predictRequest, result: z.custom<ModelView>() },
  /** The paper's protocol. Changes nothing. */
  evaluatePrediction: { params: evaluatePredictionRequest, result: z.custom<PredictionEvaluation>() },
  /** Needs no project. A GPU is always compared with the processor; with `gpu`, so is WebGPU in software. */
  backends: { params: z.object({ gpu: z.boolean().default(false) }), result: z.custom<BackendStatus[]>() },
} satisfies MethodMap;
