import { z } from 'zod';
import { rowId } from './filter.ts';

/** A series' next value. Nine in ten true values fall from `low` to `high`. */
export interface Forecast {
  document: number;
  /** If `dated`, in days since 1970. */
  step: number;
  dated: boolean;
  /** The last value that the model saw. */
  last: number;
  predicted: number;
  low: number;
  high: number;
  /** Half of such forecasts are off by less. */
  typicalError: number;
}

export interface ForecastPage {
  total: number;
  rows: (Forecast & { title: string })[];
}

/** On the latest `steps` of each series, which validated the model. Errors are mean absolute, in the series' units. */
export interface ForecastErrors {
  steps: number;
  meanError: number;
  lastValueError: number;
}

export const forecastListing = z.object({
  order: z.enum(['title', 'step', 'last', 'predicted', 'change', 'range']).default('predicted'),
  descending: z.boolean().default(true),
  offset: rowId.default(0),
  limit: z.int().min(1).default(10),
});
export type ForecastListing = z.output<typeof forecastListing>;
