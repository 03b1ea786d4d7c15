import type { Attention } from '../../analysis/prediction/network/apply.ts';
import type { Ranges } from '../../analysis/prediction/forecast/ranges.ts';
import type { Predictor } from '../../analysis/prediction/predictor.ts';
import type { NeighbourInfluence } from '../../analysis/prediction/influence.ts';
import type { ErrorSizes, NodePredictions } from '../../analysis/prediction/node-predictions.ts';
import type { Confusion } from '../../protocol/prediction.ts';
import { loadModelPart } from '../../store/prediction/models.ts';
import type { Project } from '../../store/project.ts';
import type { Reader } from './model-input.ts';

/** All that is needed to predict again. */
export interface Trained {
  predictor: Predictor;
  reader: Reader;
  /** For numbers. */
  errors?: ErrorSizes;
  /** For series. */
  ranges?: Ranges;
}

/** The rest of each `Forecast`. */
export interface SavedForecasts {
  steps: Float64Array;
  dated: Uint8Array;
  lasts: Float64Array;
  lows: Float64Array;
  highs: Float64Array;
  typicalErrors: Float64Array;
}

/** Why each document got its prediction, by its row in `documents`. */
export interface Reasons extends Pick<NodePredictions, 'alternatives' | 'probabilities' | 'margins'> {
  documents: Int32Array;
  attention?: Attention;
  pulls?: NeighbourInfluence;
  forecasts?: SavedForecasts;
}

export interface TagRanking {
  tag: string;
  /** From 0 to 1. */
  scores: Float32Array;
  /** Where LinkedRNN won: its scores less the linear ranker's, on the scale of those. */
  lead?: Float32Array;
}

/** What a model keeps besides its record. One that reuses another has only `reasons` of its own. */
export interface ModelParts {
  trained: Trained;
  confusion: Confusion | null;
  reasons: Reasons;
  /** A model of tags has these in place of `trained`. */
  rankings: { documents: Int32Array; tags: TagRanking[] };
}

export function loadPart<Name extends keyof ModelParts>(
  project: Project,
  model: number,
  name: Name,
): ModelParts[Name] {
  return loadModelPart(project, model, name) as ModelParts[Name];
}
