import { Block } from '../../numeric/block.ts';
import type { Progress } from '../../protocol/progress.ts';
import type { Steps } from '../steps.ts';

/** A factorisation that alternates between H and its other factors. */
export interface Model {
  readonly H: Block;
  readonly W: Block;
  updateH(): void;
  /** Returns the explained part: how far the objective lies below its value at zero factors. */
  updateOthers(): number;
  /** From now on the topics are held near the directions of `anchors`, terms × k, which it takes over. */
  anchorTopics?(anchors: Block): void;
}

export interface Schedule {
  /**
   * Stops once an iteration adds less than this share to the explained part. Most of sparse text is never
   * explained, so the relative change of the objective itself would stop far too early.
   */
  tolerance: number;
  maxIterations: number;
  /** Extrapolates H along its last step (Ang and Gillis 2019). The objective may then rise now and again. */
  accelerated: boolean;
}

export interface Descent {
  explained: number;
  iterations: number;
}

export const SCHEDULES = {
  paper: { tolerance: 1e-5, maxIterations: 500, accelerated: false },
  /** Enough to tell how much there is to explain. */
  rough: { tolerance: 2e-2, maxIterations: 20, accelerated: true },
  /** Enough to tell a good start from a bad one. */
  trial: { tolerance: 1e-3, maxIterations: 60, accelerated: true },
  final: { tolerance: 1e-4, maxIterations: 300, accelerated: true },
} satisfies Record<string, Schedule>;

const MIN_ITERATIONS = 5;
/** Grows while it helps, and starts again after an overshoot. */
const MOMENTUM = { first: 0.5, growth: 1.1, most: 0.9 };

export function* descend(model: Model, schedule: Schedule, progress: Progress): Steps<Descent> {
  const { H } = model;
  using _scope = H.workspace.scope();
  const previous = schedule.accelerated ? new Block(H.workspace, H.rows, H.columns) : undefined;
  let explained = model.updateOthers();
  let momentum = 0;
  let iterations = 1;
  for (; iterations < schedule.maxIterations; iterations++) {
    yield progress;
    model.updateH();
    if (previous) H.extrapolate(previous, momentum);
    const gain = model.updateOthers() - explained;
    explained += gain;
    const hasOvershot = gain < 0 && momentum > 0 && schedule.accelerated;
    if (!hasOvershot && iterations >= MIN_ITERATIONS && gain <= schedule.tolerance * Math.abs(explained))
      break;
    momentum = hasOvershot
      ? 0
      : Math.min(MOMENTUM.most, Math.max(MOMENTUM.first, momentum * MOMENTUM.growth));
  }
  model.updateH();
  return { explained, iterations };
}
