import type { Setting } from './errors.ts';

/** One point of a training curve. */
export interface CurvePoint {
  model: string;
  epoch: number;
  loss: number;
  validation: number;
}

export interface Progress {
  /** In the analyst's words, and never corpus text: it reaches logs. */
  stage: string;
  done?: number;
  total?: number;
  point?: CurvePoint;
}

/** What long work needs from whoever drives it. */
export interface Task {
  /** Reports progress, lets waiting messages in, and throws `cancelled` once asked to. Cheap to call often. */
  step(progress: Progress): Promise<void>;
  warn(message: string, settings?: Setting[]): void;
}
